#include <fmt/core.h>

#include "compiler/editor/quick_fixes.h"

#include "tests/compiler/editor/bench.h"

namespace troupe::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Checking : public Bench {
 protected:
  /// Each as the file's name and then its codes.
  std::vector<std::string> news() {
    std::vector<std::string> lines;
    for (const Publication& publication : project.take_news()) {
      std::string& line = lines.emplace_back(publication.uri.substr(publication.uri.rfind('/') + 1));
      for (const Problem& problem : publication.problems) line.append(" ").append(info_of(problem.code).name);
    }
    return lines;
  }

  std::vector<Problem> problems(const Document& document) {
    return fixable_problems(project, document, {{0, 0}, {99, 0}});
  }

  static std::string with_fix(const Document& document, QuickFix fix) {
    std::string text(document.buffer->text());
    std::ranges::sort(fix.edits, std::greater(), [](const TextEdit& edit) { return edit.place.range; });
    for (const TextEdit& edit : fix.edits) {
      const std::size_t begin = document.buffer->offset_of(edit.place.range.start);
      text.replace(begin, document.buffer->offset_of(edit.place.range.end) - begin, edit.text);
    }
    return text;
  }

  const std::string scene = R"(<Scene><Actor id="ana"/><Script actor="ana" file="part.abml"/></Scene>)";
  const std::string good = in_track("<GestureAction><Name>wave</Name></GestureAction>");
  const std::string bad = in_track("<GestureAction><Name>wavee</Name></GestureAction>");
};

TEST_F(Checking, ABurstOfChangesIsCheckedOnce) {
  for (const std::string& text : {good, std::string("<"), bad}) open("a.abml", text);
  EXPECT_THAT(news(), ElementsAre("a.abml unknown-gesture"));
  EXPECT_FALSE(project.has_news());
  EXPECT_THAT(news(), IsEmpty());
  project.close(uri("a.abml"));
  EXPECT_THAT(news(), ElementsAre("a.abml"));
}

TEST_F(Checking, ANamedFileGetsItsOwnDiagnosticsFromTheDiskOrTheBuffer) {
  folder.write("part.abml", bad);
  open("a.scene", scene);
  open("other.abml", good);
  EXPECT_THAT(news(), ElementsAre("a.scene", "other.abml", "part.abml unknown-gesture"));
  open("part.abml", bad);
  EXPECT_THAT(news(), ElementsAre("a.scene", "part.abml unknown-gesture"));
  open("part.abml", good);
  EXPECT_THAT(news(), ElementsAre("a.scene", "part.abml"));
  project.close(uri("part.abml"));
  EXPECT_THAT(news(), ElementsAre("a.scene", "part.abml unknown-gesture"));
  open("a.scene", R"(<Scene><Actor id="ana"/></Scene>)");
  EXPECT_THAT(news(), ElementsAre("a.scene", "part.abml"));
}

TEST_F(Checking, AFileThatWasSoughtInVainIsNoticed) {
  open("a.scene", scene);
  EXPECT_THAT(news(), ElementsAre("a.scene missing-file"));
  project.touch(uri("unrelated.abml"));
  EXPECT_FALSE(project.has_news());
  folder.write("part.abml", good);
  project.touch(uri("part.abml"));
  EXPECT_THAT(news(), ElementsAre("a.scene"));
}

TEST_F(Checking, AnUnsavedTextIsFoundThroughALink) {
  folder.write("real/part.abml", good);
  std::filesystem::create_directory_symlink(folder / "real", folder / "link");
  open("link/a.scene", scene);
  open("real/part.abml", bad);
  EXPECT_THAT(news(), ElementsAre("a.scene", "part.abml unknown-gesture"));
}

TEST_F(Checking, EachLanguageIsCheckedAndOtherXmlIsLeftAlone) {
  open("a.rules", "word big -> wavee\n");
  open("b.xml", bad);
  open("c.xml", "<project><oops></project>");
  open("d.bml",
       R"(<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b"><wait id="w" strat="1"/></bml>)");
  open("e.gesture", "<Gesture/>");
  open("f.abml", in_track("<GestureAction><Name>wave.gesture</Name></GestureAction>"));
  EXPECT_THAT(news(), ElementsAre("a.rules unknown-gesture", "b.xml unknown-gesture", "c.xml",
                                  "d.bml unknown-attribute", "e.gesture missing-element", "f.abml"));
}

TEST_F(Checking, ADeviceIsNotRead) {
  std::filesystem::create_symlink("/dev/null", folder / "part.abml");
  const std::vector<Problem> found = problems(open("a.scene", scene));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_THAT(found[0].message, HasSubstr("not a plain file"));
}

TEST_F(Checking, PlacesCountUtf16UnitsWithAnyLineEndMarkOrDeclaration) {
  for (const std::string opening : {"", "\xEF\xBB\xBF", R"(<?xml version="1.0" encoding="ISO-8859-1"?>)"}) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
      const std::string start = fmt::format("{}<AML>{}<!--\xF0\x9F\x98\x80\xC3\xA9--><", opening, end);
      const Document& document = open("a.aml", start + "ba></ba></AML>");
      const std::vector<Problem> found = problems(document);
      ASSERT_EQ(found.size(), 1U);
      EXPECT_EQ(found[0].place.range, (TextRange{{1, 11}, {1, 13}}));
      EXPECT_TRUE(found[0].fixes.at(0).preferred);
      EXPECT_EQ(with_fix(document, found[0].fixes[0]), start + "BA></BA></AML>");
    }
  }
  EXPECT_EQ(problems(open("a.aml", "\xEF\xBB\xBF<AML x=''/>")).at(0).place.range.start, (TextPosition{0, 6}));
}

TEST_F(Checking, NotesBecomeRelatedPlacesAndAGuessIsNotPreferred) {
  const std::vector<Problem> twice = problems(open("a.abml", "<ABML><Settings/>\n<Settings/></ABML>"));
  EXPECT_EQ(twice.at(0).related.at(0).place, (FileRange{uri("a.abml"), {{0, 7}, {0, 15}}}));
  const Document& document = open("a.abml", bad);
  const std::vector<QuickFix> fixes = problems(document).at(0).fixes;
  ASSERT_EQ(fixes.size(), 1U);
  EXPECT_FALSE(fixes[0].preferred);
  EXPECT_EQ(with_fix(document, fixes[0]), good);
  EXPECT_THAT(fixable_problems(project, document, {}), IsEmpty());
}

TEST_F(Checking, AWarningCanBeAllowedByAComment) {
  const auto wait = [](const std::string& before) {
    return in_track("<WaitingAction>" + before + "<Duration>1,5</Duration></WaitingAction>");
  };
  const std::string comment = "<!-- troupe allow decimal-comma -->";
  for (const std::string gap : {"", "\r\n\t"}) {
    const Document& document = open("a.abml", wait(gap));
    const std::string allowed = with_fix(document, problems(document).at(0).fixes.back());
    EXPECT_EQ(allowed, wait(std::string(gap).append(comment).append(gap)));
    EXPECT_THAT(problems(open("a.abml", allowed)), IsEmpty());
  }
}

TEST(Uris, ArePercentEncodedAndOnlyLocalOnesAreFiles) {
  EXPECT_EQ(uri_of_path("/a b/\xC3\xA9%#.aml"), "file:///a%20b/%C3%A9%25%23.aml");
  EXPECT_EQ(path_of_uri("file:///a%20b/%c3%A9%25%23.aml"), Path("/a b/\xC3\xA9%#.aml"));
  EXPECT_EQ(path_of_uri("FILE://localhost/100%/x%2"), Path("/100%/x%2"));
  EXPECT_EQ(path_of_uri("file:/a/../b"), Path("/b"));
  for (const char* uri : {"untitled:Untitled-1", "file://host/a", "file:///a%00b", ""})
    EXPECT_FALSE(path_of_uri(uri)) << uri;
}

}  // namespace
}  // namespace troupe::editor
