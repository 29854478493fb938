#include "runtime/reading/markdown.h"

#include <gtest/gtest.h>

namespace troupe {
namespace {

/// The text with braces around each emphasis, and each pause in milliseconds.
std::string annotated(std::string_view source) {
  const PlainText plain = read_markdown(source);
  std::string shown;
  for (std::size_t at = 0; at <= plain.text.size(); ++at) {
    for (const TextRange& emphasis : plain.emphases) shown += emphasis.end() == at ? "}" : "";
    for (const Pause& pause : plain.pauses) {
      if (pause.offset == at)
        shown += "<" + std::to_string(pause.length / std::chrono::milliseconds(1)) + ">";
    }
    for (const TextRange& emphasis : plain.emphases) shown += emphasis.offset == at ? "{" : "";
    shown += plain.text.substr(at, 1);
  }
  return shown;
}

TEST(Markdown, StressesEmphasis) {
  EXPECT_EQ(annotated("This is **very** good"), "This is {very} good");
  EXPECT_EQ(annotated("*a **b** c*, _d_ ~~e~~"), "{a b c}, {d}");
}

TEST(Markdown, PausesBetweenBlocks) {
  EXPECT_EQ(annotated("## Summary"), "Summary");
  EXPECT_EQ(annotated("\n      ## Summary\n      Fine.\n\n      ---\n      Next\n    "),
            "Summary<500> Fine.<500> Next");
  EXPECT_EQ(annotated("Buy\n  - [x] eggs\n        - milk\n\nNow."), "Buy<300> eggs<300> milk<300> Now.");
  EXPECT_EQ(annotated("Steps:\n3. **Mix**\n4) Bake"), "Steps:<300> 3. {Mix}<300> 4) Bake");
  EXPECT_EQ(annotated("See\n| a | b |\n|---|--:|\n| 1 | 2 |\nDone"),
            "See<300> a<150> b<300> 1<150> 2<300> Done");
}

TEST(Markdown, FindsTheListsOfChatModels) {
  EXPECT_EQ(annotated("Buy\n• eggs\n  ◦ brown\n‣milk"), "Buy<300> eggs<300> brown<300> milk");
  EXPECT_EQ(annotated("– eggs\n– milk"), "eggs<300> milk");
  EXPECT_EQ(annotated("It was\n– I think – fine"), "It was – I think – fine");
  EXPECT_EQ(annotated("**Step 1:** Mix.\n**Step 2**: Bake."), "{Step 1:} Mix.<300> {Step 2}: Bake.");
  EXPECT_EQ(annotated("Go.\n**Note:** it is\n**very** hot."), "Go. {Note:} it is {very} hot.");
}

TEST(Markdown, PausesAtABreakWithNoPunctuation) {
  EXPECT_EQ(annotated("It is your call\n\nThanks"), "It is your call<300> Thanks");
  EXPECT_EQ(annotated("It is your\r\ncall"), "It is your call");
  EXPECT_EQ(annotated("Hi Jo,\n\n\"Go.\"\n\nYes! 🎉\n\nBye"), "Hi Jo, \"Go.\" Yes! 🎉 Bye");
  EXPECT_EQ(annotated("a<br>b.<BR />c `<br>`"), "a<300> b. c <br>");
}

TEST(Markdown, KeepsEntitiesAndLeavesOutStruckText) {
  EXPECT_EQ(annotated("a &amp; b &lt;"), "a &amp; b &lt;");
  EXPECT_EQ(annotated("Now ~~$50~~ $35"), "Now $35");
  EXPECT_EQ(annotated("~~$50~~ **$35**"), "{$35}");
}

TEST(Markdown, KeepsTheWordsOfLinksAndCode) {
  EXPECT_EQ(annotated("[the docs](http://a.org \"A b\"), ![a cat](c.png)"), "the docs, a cat");
  EXPECT_EQ(annotated("Run `a *b*`\n```sh\n  ls  -l\n```\n> now \\*"), "Run a *b* ls -l now *");
}

TEST(Markdown, LeavesProseAlone) {
  for (const char* prose : {"2 * 3 * 4", "5*3*2", "2**3**4", "snake_case_name", "#1", "a < b",
                            "C:\\dir\\*.txt", "*.txt or *.md", "- 5 degrees", "1984. That was the year",
                            "> 5", "~5 to 10~", "<b> &c;", "[Anna]: Hello", "caf\xE9", "__init__.py", "1."})
    EXPECT_EQ(annotated(prose), prose);
  EXPECT_EQ(annotated("\n    One\ttwo.  \r\n\n        Three in\n  1984. Four\n  - five.\n"),
            "One two. Three in 1984. Four - five.");
}

TEST(Markdown, PlacesFollowTheSource) {
  EXPECT_EQ(read_markdown(" a  *b* ").places, (std::vector<std::size_t>{0, 0, 1, 2, 2, 2, 3, 3, 3}));
  EXPECT_EQ(read_markdown("").places, std::vector<std::size_t>{0});
}

}  // namespace
}  // namespace troupe
