import { expect, test } from "vitest";
import { languageOf } from "../../../src/codegen/languages";
import { applyEdits, insertionEdits } from "../../../src/codegen/link/edits";

/** Inserts F, which needs the language's first import, at the | in the text. */
function inserted(id, marked) {
  const style = languageOf(id).functions;
  const source = marked.replace("|", "");
  const code = { text: "F", name: "f", imports: style.imports?.slice(0, 1).map(({ line }) => line) ?? [] };
  return applyEdits(source, insertionEdits(source, marked.indexOf("|"), code, style, "  "));
}

test.for([
  ["python", "x = 1\n|", "import math\n\n\nx = 1\n\n\nF\n"],
  ["python", "|x = 1\n", "import math\n\n\nF\n\n\nx = 1\n"],
  ["python", "|import math\nx = 1\n", "import math\n\n\nF\n\n\nx = 1\n"],
  ["python", "# Licence\n\nx = |1\ny = 2\n", "# Licence\n\nimport math\n\n\nx = 1\n\n\nF\n\n\ny = 2\n"],
  ["python", '#!/bin/python\n"""Doc."""\nx = 1\n|', '#!/bin/python\n"""Doc."""\n\nimport math\nx = 1\n\n\nF\n'],
  ["python", "from __future__ import (\n  a,\n)\n|", "from __future__ import (\n  a,\n)\nimport math\n\n\nF\n"],
  ["python", "import os\r\n\r\nx = 1\r\n|", "import os\r\nimport math\r\n\r\nx = 1\r\n\r\n\r\nF\r\n"],
  ["python", "import math\ndef g():\n  |\n  pass\n", "import math\ndef g():\n  F\n\n  pass\n"],
  ["python", "import math\ndef g():\n  a = 1\n|\n  pass\n", "import math\ndef g():\n  a = 1\n\n  F\n\n  pass\n"],
  ["python", "import math\n@cache\n|def g(): pass\n", "import math\n\n\nF\n\n\n@cache\ndef g(): pass\n"],
  ["python", "import math\na = [\n  1,|\n  2,\n]\nb = 1\n", "import math\na = [\n  1,\n  2,\n]\n\n\nF\n\n\nb = 1\n"],
  ["python", "import math\nif a:\n  b()|\nelse:\n  c()\n", "import math\nif a:\n  b()\nelse:\n  c()\n\n\nF\n"],
  ["python", "import math\nclass A:\n  a = 1\n  |\n  b = 2\n", "import math\nclass A:\n  a = 1\n  \n  b = 2\n\n\nF\n"],
  ["javascript", "const a = {\n  b: 1,|\n};\nc();\n", "const a = {\n  b: 1,\n};\n\nF\n\nc();\n"],
  ["typescript", "const a = [\n  1,|\n];\n", "const a = [\n  1,\n];\n\nF\n"],
  ["r", "d <- data.frame(\n  a = 1,|\n  b = 2\n)\n", "d <- data.frame(\n  a = 1,\n  b = 2\n)\n\nF\n"],
  ["matlab", "for i = 1:3\n  a(i);|\nend\n", "for i = 1:3\n  a(i);\nend\n\nF\n"],
  ["c", "#ifndef A\n#define A\n|\n#endif\n", "#ifndef A\n#define A\n\n#include <math.h>\n\nF\n\n#endif\n"],
  ["c", "#include <a.h>\nint g() {\n  h();|\n}\n", "#include <a.h>\n#include <math.h>\n\nF\n\nint g() {\n  h();\n}\n"],
  ["c", "#include <math.h>\n/** G. */\n|int g();\n", "#include <math.h>\n\nF\n\n/** G. */\nint g();\n"],
  ["go", '|package a\n\nimport (\n\t"fmt"\n)\n', 'package a\n\nimport (\n\t"fmt"\n\t"math"\n)\n\nF\n'],
  ["go", "package a\n|", 'package a\n\nimport "math"\n\nF\n'],
  ["java", "|package a;\nclass A {\n  int b;\n}\n", "package a;\nclass A {\n  int b;\n\n  F\n}\n"],
  ["java", "class A {|}\n", "class A {\n  F\n}\n"],
  ["java", "class A {\n  void g() {\n    |\n  }\n}\n", "class A {\n  void g() {\n    \n  }\n\n  F\n}\n"],
  ["csharp", "namespace N {\n  class A {\n  }\n}\n|", "using System;\n\nnamespace N {\n  class A {\n    F\n  }\n}\n"],
  ["typescript", '|import {\n  a,\n} from "a";\nb();\n', 'import {\n  a,\n} from "a";\n\nF\n\nb();\n'],
  ["javascript", "function g() {|\n  h();\n}\n", "function g() {\n  F\n\n  h();\n}\n"],
])("%s: %j", ([id, marked, expected]) => {
  expect(inserted(id, marked)).toBe(expected);
});
