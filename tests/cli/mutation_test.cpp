#include <fmt/core.h>
#include <random>
#include <set>

#include "compiler/source/printing.h"
#include "player/export/render.h"
#include "runtime/base/text.h"
#include "runtime/stage/directors.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

// TROUPE_MUTANTS=N makes N mutants of each sample for each test, and TROUPE_MUTANT_SEED other ones.
namespace troupe::testing {
namespace {

/// A run of a sample's text that can be changed.
struct Site {
  enum class Kind : std::uint8_t { element, attribute, element_name, attribute_name, value };

  Kind kind;
  std::size_t begin;
  std::size_t end;
  std::string owner;         ///< Of a value: `Element` or `Element.attribute`.
  std::size_t end_name = 0;  ///< Of an element's name: where its end tag repeats it.
};

void add_attribute_sites(const std::string& text, std::size_t at, const std::string& tag,
                         std::vector<Site>& sites) {
  using enum Site::Kind;
  for (std::size_t sign = 0; text[sign = text.find_first_of("=>", at)] == '=';) {
    const std::size_t name = text.find_first_not_of(" \n", at);
    const std::size_t quote = text.find('"', sign + 2);
    const std::string owner = tag + "." + text.substr(name, sign - name);
    sites.push_back({attribute, at, quote + 1});
    if (!owner.starts_with("bml.xmlns")) {
      sites.push_back({attribute_name, name, sign});
      sites.push_back({value, sign + 2, quote, owner});
    }
    at = quote + 1;
  }
}

/// The samples are clean XML. They are not read by Troupe's scanner, since that is under test.
std::vector<Site> sites_of(const std::string& text) {
  using enum Site::Kind;
  std::vector<Site> sites;
  std::vector<Site> open;
  for (std::size_t at = 0, last_end = 0; (at = text.find('<', at)) != std::string::npos; last_end = at) {
    const std::size_t end = text.find('>', at) + 1;
    if (text[at + 1] == '/') {
      Site& name = open.back();
      name.end_name = at + 2;
      if (text.find('>', name.end) + 1 == last_end) sites.push_back({value, last_end, at, name.owner});
    } else if (text[at + 1] != '?' && text[at + 1] != '!') {
      const std::size_t name_end = text.find_first_of(" \n/>", at);
      open.push_back({element_name, at + 1, name_end, text.substr(at + 1, name_end - at - 1)});
      add_attribute_sites(text, name_end, open.back().owner, sites);
    }
    if (text[at + 1] == '/' || text[end - 2] == '/') {
      sites.push_back(open.back());
      sites.push_back({element, open.back().begin - 1, end});
      open.pop_back();
    }
    at = end;
  }
  return sites;
}

struct Sample {
  Path path;
  std::string text;
  std::vector<Site> sites = sites_of(text);
};

/// The samples, and so that every XML language has one, parts of them and of the library.
std::vector<Sample> all_samples() {
  const Path folder = source_folder() / "samples";
  std::vector<Sample> samples;
  for (const std::string& name : Disk().list(folder)) {
    if (Disk().kind(folder / name) != PathKind::file || extension_of(name) == ".py" ||
        extension_of(name) == ".fountain")
      continue;
    std::string text = read_file(folder / name);
    // Drawing the pages of a PDF file for each mutant would take minutes.
    const std::string_view page = "interest.pdf#1";
    for (std::size_t at = 0; (at = text.find(page.substr(0, page.size() - 1))) != std::string::npos;)
      text.replace(at, page.size(), "phone.png");
    samples.push_back({folder / name, text});
  }
  for (const char* name :
       {"assets/tip_hat.gesture", "groups/committee.siml", "../stdlib/gestures/arms_crossed.gesture"})
    samples.push_back({folder / Path(name).filename(), read_file(folder / name)});
  for (const auto& [file, root] : {std::pair("welcome.aml", "AFML"), {"robot.aml", "ABML"}}) {
    const std::string text = read_file(folder / file);
    const std::size_t begin = text.find(fmt::format("<{}>", root));
    samples.push_back({folder / ("part." + lower_case(root)),
                       text.substr(begin, text.find(fmt::format("</{}>", root)) + 7 - begin)});
  }
  return samples;
}

/// Values of every type, and the ends of their ranges.
constexpr std::array<std::string_view, 30> retyped_values = {
    "",      "0",      "-1",    "1",         "0.001",     "0.01",  "2.2",   "100",   "-360",   "9999",
    "1e-30", "1e30",   "NaN",   "true",      "1,5",       "250ms", "2min",  "0 0 0", "1 2 3",  "camera",
    "both",  "middle", "${no}", "autosynch", "autoafter", "wave",  "smile", "é",     "nod.ex", "x.end - 1s"};

class Mutations : public ::testing::Test {
 protected:
  static std::size_t setting(const char* name, std::size_t usual) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoul(value) : usual;
  }

  // The standard's distributions differ between libraries; its engines do not.
  std::size_t below(std::size_t count) { return random_() % count; }

  const Site& pick(const Sample& sample, std::initializer_list<Site::Kind> kinds) {
    while (true) {
      const Site& site = sample.sites[below(sample.sites.size())];
      if (std::ranges::count(kinds, site.kind) > 0) return site;
    }
  }

  /// Drops, doubles or swaps a part, or retypes a value.
  std::string mutant_of(const Sample& sample) {
    using enum Site::Kind;
    std::string text = sample.text;
    const std::size_t how = below(8);
    const Site* site =
        how < 2 ? &pick(sample, {element, attribute}) : &pick(sample, {how < 4 ? element : value});
    const auto text_at = [&](const Site& at) { return sample.text.substr(at.begin, at.end - at.begin); };
    const auto put = [&](const Site& at, std::string_view with) {
      return text.replace(at.begin, at.end - at.begin, with);
    };
    if (how < 2) return put(*site, "");
    if (how == 2) return put(*site, text_at(*site) + text_at(*site));
    if (how > 4) return put(*site, retyped_values[below(retyped_values.size())]);
    const Site* later = &pick(sample, {site->kind});
    if (later->begin < site->begin) std::swap(site, later);
    if (later->begin >= site->end) put(*later, text_at(*site));
    return put(*site, text_at(*later));
  }

  /// Puts a stray letter into one word of a site, and gives its place; nothing where the site has no word.
  std::optional<std::size_t> misspell(std::string& text, const Site& site) {
    std::vector<std::size_t> places;
    const auto is_letter = [&](std::size_t at) {
      return std::isalpha(static_cast<unsigned char>(text[at])) != 0;
    };
    for (std::size_t at = site.begin + 2; at < site.end; ++at) {
      // A namespace's prefix is free.
      if (site.kind == Site::Kind::element_name && text.find(':', at) < site.end) continue;
      if (is_letter(at - 2) && is_letter(at - 1) && is_letter(at)) places.push_back(at);
    }
    if (places.empty()) return std::nullopt;
    const std::size_t at = places[below(places.size())];
    if (site.end_name > 0) text.insert(site.end_name + at - site.begin, "q");
    text.insert(at, "q");
    return at;
  }

  Compilation check(const Sample& sample, const std::string& text) {
    files_.add(sample.path, text);
    Compilation compilation = compiler_.compile(sample.path);
    files_.add(sample.path, sample.text);
    return compilation;
  }

  void expect_to_render(Compilation compilation) {
    Program& program = *compilation.program;
    direct(program);
    const Performance performance(program);
    constexpr int moments = 7;
    for (int i = 0; i <= moments; ++i) {
      for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
        const Pose pose = performance.pose_at(actor, program.duration / moments * i);
        const auto is_finite = [](float value) { return std::isfinite(value); };
        ASSERT_TRUE(std::ranges::all_of(pose.body, is_finite) && std::ranges::all_of(pose.face, is_finite))
            << i;
      }
    }
    // A script with no cues has no frames to write.
    if (program.duration == Time()) return;
    const RenderRequest request{.outputs = {scratch_ / "a.csv", scratch_ / "a.vtt"},
                                .rate = FrameRate(1),
                                .to = std::min<Time>(program.duration, std::chrono::seconds(20))};
    const Result<> written =
        render(std::move(program), request, {files_, voices_, compilation.inputs, nullptr});
    EXPECT_TRUE(written) << written.error().message;
  }

 private:
  std::mt19937_64 random_{setting("TROUPE_MUTANT_SEED", 1)};
  ScratchFolder scratch_;
  Disk disk_;
  OverlayFiles files_{disk_};
  EstimatedVoices voices_;
  Compiler compiler_{{.stdlib = source_folder() / "stdlib", .jobs = 1}, files_, voices_};
};

/// The changed part of a mutant, with the start of its line.
std::string change_in(const Sample& sample, const std::string& text) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(text, sample.text).in1 - text.begin());
  const std::size_t line = text.rfind('\n', at) + 1;
  return fmt::format("{} at byte {}: {}", sample.path.filename().string(), at,
                     text.substr(line, at - line + 80));
}

TEST_F(Mutations, WhateverIsAcceptedRenders) {
  std::size_t accepted = 0;
  std::size_t refused = 0;
  for (const Sample& sample : all_samples()) {
    for (std::size_t i = 0; i < setting("TROUPE_MUTANTS", 25); ++i) {
      const std::string text = mutant_of(sample);
      SCOPED_TRACE(change_in(sample, text));
      Compilation compilation = check(sample, text);
      ASSERT_EQ(compilation.program.has_value(), count(compilation.diagnostics, Severity::error) == 0);
      ++(compilation.program ? accepted : refused);
      if (compilation.program) expect_to_render(std::move(compilation));
    }
  }
  EXPECT_GT(std::min(accepted, refused), (accepted + refused) / 5) << "both outcomes are tried";
}

/// Prose and labels, which have no wrong spelling; and what only says where to look, or what to fill in.
bool is_free_text(const Site& site) {
  static const std::set<std::string> owners = {"Text",
                                               "Line",
                                               "emphasis",
                                               "Say.text",
                                               "Prop.text",
                                               "Show.text",
                                               "Caption.text",
                                               "Card.title",
                                               "Card.text",
                                               "Scene.title",
                                               "Film.name",
                                               "Say.as",
                                               "text",
                                               "Scene.name",
                                               "AML.name",
                                               "Actor.name",
                                               "GroupName",
                                               "Param.default",
                                               "Param.name",
                                               "Gesture.meaning",
                                               "Gesture.category",
                                               "bml.id",
                                               "bml.characterId",
                                               "AML.root_path",
                                               "BodyAnimationTrack.name",
                                               "ExpressionsTrack.name"};
  return site.kind == Site::Kind::value && owners.contains(site.owner);
}

TEST_F(Mutations, AMisspeltNameGivesOneMessageOnItsLine) {
  using enum Site::Kind;
  for (const Sample& sample : all_samples()) {
    ASSERT_EQ(codes_of(check(sample, sample.text)), "") << sample.path;
    for (std::size_t i = 0; i < setting("TROUPE_MUTANTS", 120); ++i) {
      const Site& site = pick(sample, {element_name, attribute_name, value});
      std::string text = sample.text;
      const std::optional<std::size_t> at = is_free_text(site) ? std::nullopt : misspell(text, site);
      if (!at) continue;
      const std::vector<Diagnostic> found = check(sample, text).diagnostics;
      SCOPED_TRACE(change_in(sample, text) + "\n" + diagnostics_text(found));
      // Nothing tells a misspelt declaration from a misspelt use, so the message is at a use and a note
      // at the declaration.
      const bool declares =
          site.kind == value && (site.owner.ends_with(".id") || site.owner == "mark.name" ||
                                 (site.owner == "Name" && sample.path.extension() == ".siml") ||
                                 (site.owner == "AML.body_id" && sample.path.extension() == ".aml"));
      if (declares && found.empty()) continue;
      EXPECT_EQ(found.size(), 1U);
      if (found.empty()) continue;
      const auto line = 1 + std::ranges::count(text.substr(0, *at), '\n');
      const auto is_there = [&](const Location& place) {
        return place.file == sample.path && place.begin.line == line;
      };
      EXPECT_TRUE(is_there(found[0].location) ||
                  (declares && std::ranges::any_of(found[0].notes, is_there, &Note::location)));
    }
  }
}

}  // namespace
}  // namespace troupe::testing
