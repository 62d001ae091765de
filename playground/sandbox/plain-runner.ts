import { startRunner } from "./runner.js";

startRunner({});
