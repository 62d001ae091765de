/** WGSL's keywords and reserved words, and the types and built-in functions that a name of ours would hide. */
export const KEYWORDS = new RegExp(
  `^(${[
    "alias|break|case|const|const_assert|continue|continuing|default|diagnostic|discard|else|enable|false|fn|for|if|let",
    "loop|override|requires|return|struct|switch|true|var|while",
    "NULL|[Ss]elf|abstract|active|align(as|of)|as|asm|asm_fragment|async|attribute|auto|await|become|binding_array|cast|catch",
    "class|co_(await|return|yield)|coherent|(column|row)_major|common|compile|compile_fragment|concept|const_cast",
    "const(eval|expr|init)|crate|debugger|decltype|delete|demote|demote_to_helper|do|dynamic_cast|enum|explicit|export",
    "extends|extern|external|fallthrough|filter|final|finally|friend|from|fxgroup|get|goto|groupshared|(high|low|medium)p",
    "impl|implements|import|(no)?inline|instanceof|interface|layout|macro|macro_rules|match|meta|mod|module|move|mut",
    "mutable|namespace|new|nil|noexcept|nointerpolation|non_?coherent|noperspective|null|nullptr|of|operator|package",
    "packoffset|partition|pass|patch|pixelfragment|precise|precision|premerge|priv|protected|pub|public|readonly|ref",
    "regardless|register|reinterpret_cast|require|resource|restrict|set|shared|sizeof|smooth|[su]norm|static",
    "static_(assert|cast)|std|subroutine|super|target|template|this|thread_local|throw|trait|try|type|type(def|id|name|of)",
    "union|unless|unsafe|unsized|use|using|varying|virtual|volatile|wgsl|where|with|writeonly|yield",
    "bool|[fiu]32|f16|vec[234][fhiu]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler(_comparison)?|texture_\\w+",
    "function|private|workgroup|uniform|storage|read|write|read_write",
    "abs|a?(sin|cos|tan)h?|atan2|all|any|arrayLength|bitcast|ceil|clamp|cross|degrees|determinant|distance|dot|(exp|log)2?",
    "faceForward|floor|fma|fract|frexp|(inverseS|s)qrt|ldexp|length|max|min|mix|modf|normalize|pow|radians|reflect|refract",
    "round|saturate|select|sign|(smooth)?step|transpose|trunc|dpd[xy]|fwidth|(un)?pack[24]x\\w+",
    "texture(Dimensions|Load|Store|Sample\\w*|Gather\\w*|Num\\w+)",
  ].join("|")})$`,
);
