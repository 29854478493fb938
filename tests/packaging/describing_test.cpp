#include "tests/packaging/installed.h"

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Shell functions that read `--help` by other means than the generator's, and that ask bash to complete.
const std::string asking = R"(
commands() { troupe --help | awk 'listing && NF { print $1 } /^Subcommands:/ { listing = 1 }'; }
flags() { troupe "$1" --help | grep -o '^  -[^ ]*' | tr -d ' ' | tr , '\n' | sort; }
source "$P/share/bash-completion/completions/troupe"
offered() {
  COMP_WORDS=(troupe "$@") COMP_CWORD=$#
  _troupe troupe "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}" | sort
}
)";

TEST_F(Installed, TheManPageHasEveryCommandAndFlag) {
  const std::string missing = use(asking + R"sh(
MANWIDTH=500 man --warnings -l "$P/share/man/man1/troupe.1" 2>&1 >page.txt
for command in $(commands); do
  awk -v wanted="$command" '/^   troupe / { on = $2 == wanted } /^[A-Z]/ { on = 0 } on' page.txt >part.txt
  for flag in $(flags "$command"); do grep -qE -- " $flag([ ,.]|$)" part.txt || echo "$command $flag"; done
done)sh");
  EXPECT_EQ(missing, "");
  EXPECT_THAT(bytes_of("elsewhere/page.txt"),
              AllOf(HasSubstr("--camera wide|medium|close\n"), HasSubstr("In pixels (default 1280x720)"),
                    HasSubstr("How a video carries what is said"), HasSubstr("Set ${NAME}")));
}

TEST_F(Installed, BashCompletesEveryCommandAndFlagAndTheirValues) {
  use(asking + R"(
diff <(offered '' | grep -v ^-) <(commands | sort)
for command in $(commands); do diff <(offered "$command" -) <(flags "$command"); done)");
  EXPECT_EQ(use(asking + "offered render a.aml --camera ''"), "close\nmedium\nwide\n");
  EXPECT_EQ(use(asking + "offered render --camera = m"), "medium\n");
  EXPECT_EQ(use(asking + "offered list gest; offered explain unknown-ges"), "gestures\nunknown-gesture\n");
}

TEST_F(Installed, ZshCompletes) {
  const auto completed = [&](std::string_view line) {
    return use(fmt::format(
        R"(touch hello.aml; zsh "$S/tests/packaging/completing.zsh" "$P/share/zsh/site-functions" '{}' | xargs)",
        line));
  };
  EXPECT_EQ(completed("troupe ren"), "troupe render\n");
  EXPECT_EQ(completed("troupe render hel"), "troupe render hello.aml\n");
  EXPECT_EQ(completed("troupe render hello.aml --no-i"), "troupe render hello.aml --no-idle\n");
  EXPECT_EQ(completed("troupe render --camera cl"), "troupe render --camera close\n");
  EXPECT_EQ(completed("troupe list gest"), "troupe list gestures\n");
}

TEST_F(Installed, FishCompletesEveryFlagAndTheirValues) {
  EXPECT_EQ(use(asking + R"(
fished() {
  HOME=$PWD fish --no-config -c 'source $P/share/fish/vendor_completions.d/troupe.fish; complete -C $argv[1]' "$1" |
    cut -f1 | sort
}
for command in $(commands); do diff <(fished "troupe $command -") <(flags "$command"); done
fished 'troupe simu'; fished 'troupe render --camera cl')"),
            "simulate\nclose\n");
}

}  // namespace
}  // namespace troupe::testing
