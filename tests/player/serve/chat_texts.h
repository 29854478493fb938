#pragma once

#include <string>
#include <vector>

namespace troupe::testing {

inline std::string said_over(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

/// What a chat model might write, and some that it should not.
inline std::vector<std::string> chat_texts() {
  return {
      "",
      " \n\t ",
      "...",
      "?",
      "---",
      "😀",
      "🎉🎉🎉",
      "👍🏽",
      "👨‍👩‍👧‍👦 🇫🇷",
      ":-)",
      "¯\\_(ツ)_/¯",
      "Great job! 😀 Keep going. 😢",
      "```python\nprint('hi')\n```",
      "```\nunclosed(",
      "Here is how:\n\n```js\nconst a = `${b}`;\n```\n\nThat's all.",
      "`ls -la`",
      "Use `${HOME}` or $${PATH}, and ${name}.",
      "https://example.org/a_b?c=d&e=%20#f",
      "See [the docs](https://example.org/x_(y)), or ![a cat](cat.png).",
      "Write to jo@example.org.",
      "| Name | Age |\n|:--|--:|\n| Ann | 31 |\n| | |",
      "|---|---|",
      "- one\n- two\n  - nested\n- [x] done\n-",
      "1. First\n2. Second\n10) Tenth",
      "# Title\n\n## Part\nText\n===\n#",
      "> Quoted, and\n> more.\n>",
      "**Bold, across. Sentences** and *it* and ***both***.",
      "**never closed, at all. Really",
      "~~gone~~",
      "*smiles* (laughs) [pause]",
      "<b>Hi</b> <br> a < b && c > d &amp; ]]> <!-- x -->",
      "<think>Hmm.</think> <gesture name=\"wave\"/>",
      R"({"a": [1, 2], "b": null})",
      R"($$\frac{a}{b} = \sqrt{x^2}$$)",
      R"(C:\Users\me\*.txt)",
      "你好，世界。今天怎么样？",
      "こんにちは、世界。",
      "안녕하세요!",
      "Привет, как дела?",
      "مرحبا بالعالم",
      "ᏣᎳᎩ",
      "Hello is 你好 in Chinese, or สวัสดี in Thai.",
      "Ça coûte 3,50 € — très bien…",
      std::string("a\0b\a\b\x7f c", 8),
      "\x1b[31mred\x1b[0m",
      "one\r\ntwo\rthree\tfour\vfive\ffive",
      "\u200b\ufeff\u00a0\u2028\ufffd\uffff",
      "Z\u0351\u036b\u0343a\u0308\u0301lgo 𝕗𝕒𝕟𝕔𝕪",
      "∑ ∞ ≠ → ★ ┌─┐",
      "3.14159265358979323846264338327950288 1e-9 0x1F",
      "42.",
      "Dr. J. K. Lee, Ph.D., etc.",
      said_over("ha", 1500),
      said_over("and on ", 300),
      said_over("!*_[`", 500),
  };
}

}  // namespace troupe::testing
