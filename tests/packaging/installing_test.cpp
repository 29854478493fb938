#include "tests/packaging/installed.h"

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST_F(Installed, NothingLeadsBackToTheCheckout) {
  EXPECT_EQ(use(R"(find "$P" -lname "/*" -o -xtype l; grep -rIlF -e "$S/" -e /first/ "$P" || true)"), "");
  use(R"(diff -r "$S/stdlib" "$P/share/troupe/stdlib"; diff -r "$S/schemas" "$P/share/troupe/schemas")");
  EXPECT_THAT(use(R"(rm -r "$P/share/troupe/stdlib"; troupe check - 2>&1 || true)"),
              HasSubstr("moved prefix/share/troupe/stdlib"));
}

TEST_F(Installed, ChecksSpeaksAndRendersThroughALink) {
  use(R"(ln -s "$P/bin/troupe" linked
./linked check --quick --strict "$P/share/troupe/samples"
./linked render "$P/share/troupe/samples/welcome.aml" -o a.wav -o a.fba)");
  EXPECT_GT(bytes_of("elsewhere/a.wav").size(), 100'000);
  if (!has_player()) return;
  use(R"(./linked render "$P/share/troupe/samples/welcome.aml" --at 2 --size 160x90 -o a.png)");
  EXPECT_THAT(bytes_of("elsewhere/a.png"), HasSubstr("PNG"));
}

TEST_F(Installed, TheSampleBuildsByFindPackage) {
  const std::string printed = use(R"(
cmake -S "$P/share/troupe/samples/cpp" -B build -G Ninja -DCMAKE_PREFIX_PATH="$P" >&2
cmake --build build >&2
build/hands Martha hello.fba >table.txt
troupe check --strict hello.fba >&2
awk 'NR > 1 && $2 > 1.3 { waves = 1 } NR > 1 && $3 > 50 { speaks = 1 } END { print waves, speaks }' table.txt)");
  EXPECT_EQ(printed, "1 1\n");
}

TEST_F(Installed, TheManualsProgramBuildsAndRuns) {
  const std::string printed = use(R"(
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`/!p}" "$S/docs/cpp.md"; }
block cpp >main.cpp
{ echo 'cmake_minimum_required(VERSION 3.25)'; echo 'project(Mine CXX)'; block cmake; } >CMakeLists.txt
cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$P" >&2
cmake --build build >&2
ln -s "$P/share/troupe/samples" .
build/mine)");
  EXPECT_THAT(printed, HasSubstr("wrist"));
}

TEST_F(Installed, TheHeaderNeedsOnlyStandardCpp17) {
  EXPECT_EQ(
      use(R"(cd "$P/include"; find . -type f; grep '^#include' troupe/troupe.h | grep '[./"]' || true)"),
      "./troupe/troupe.h\n");
  use(R"(echo '#include <troupe/troupe.h>' |
$CXX -std=c++17 -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$P/include" -x c++ -)");
}

class Packages : public Shell {};

TEST_F(Packages, AreStrippedAndNameWhatIsLoadedAtRunTime) {
  if (run("command -v dpkg-shlibdeps").status != 0) GTEST_SKIP() << "this is not Debian";
  succeed(fmt::format(R"(cpack --config '{}/CPackConfig.cmake' -B .
dpkg-deb -x troupe_*.deb root; dpkg-deb -x libtroupe-dev_*.deb root; cd root/usr
ls share/doc/{{troupe,libtroupe-dev}}/copyright share/man/man1/troupe.1.gz share/zsh/vendor-completions/_troupe
ls include/troupe/troupe.h share/doc/troupe/notices/libcli11-dev
bin/troupe check --quick share/troupe/samples/welcome.aml)",
                      program_folder().parent_path().string()));
  EXPECT_THAT(succeed("file root/usr/bin/*"), AllOf(HasSubstr(", stripped"), Not(HasSubstr("not stripped"))));
  const std::string depends = succeed("dpkg-deb -f troupe_*.deb Depends");
  EXPECT_THAT(depends, AllOf(HasSubstr("espeak-ng-data"), HasSubstr("libflite1"), HasSubstr("libxerces-c")));
  if (!std::filesystem::exists(program_folder() / "troupe-player")) return;
  EXPECT_THAT(depends, AllOf(HasSubstr("libgl1-mesa-dri"), HasSubstr("libavcodec")));
}

}  // namespace
}  // namespace troupe::testing
