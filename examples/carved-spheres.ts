import { discardIf, layers, type Surface, sphere, time, type Vec3, vec3, vec4 } from "isoshade";

const radius = 0.88;
const turn = time.mul(0.4);
const centre = vec3(turn.cos(), 0.25, turn.sin()).mul(0.55);

/** A glassy shell, cut away where it lies inside the other sphere. */
function shell(at: Vec3, other: Vec3, colour: string) {
  const material = ({ world, normal, uv, frontFacing }: Surface) => {
    const depthInOther = world.distance(other).sub(radius);
    const lines = uv
      .mul([16, 8])
      .fract()
      .sub(0.5)
      .abs()
      .smoothstep(0.44, 0.48)
      .length()
      .min(1)
      .max(depthInOther.smoothstep(0.04, 0.02));
    const shade = frontFacing.select(normal.dot([-0.3, 0.5, 0.8]).mul(0.35).add(0.75), 0.45);
    const opacity = lines.mul(0.6).add(0.3);
    return discardIf(vec4(vec3(colour).mul(shade), opacity), depthInOther.lessThan(0));
  };
  return sphere(material, { centre: at, radius, cull: "none", depthWrite: false });
}

export default layers(["#12162a", shell(centre.neg(), centre, "#5ec8ff"), shell(centre, centre.neg(), "#ff9f43")]);
