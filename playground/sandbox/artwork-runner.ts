import * as svg from "isoshade/svg";
import * as text from "isoshade/text";
import { startRunner } from "./runner.js";

startRunner({ "isoshade/svg": svg, "isoshade/text": text });
