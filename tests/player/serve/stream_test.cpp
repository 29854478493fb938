#include <future>

#include "player/export/sounds.h"
#include "runtime/base/base64.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/sound/sound_file.h"
#include "tests/player/serve/chat_texts.h"
#include "tests/player/serve/live_stage.h"

namespace troupe::testing {
namespace {

using live::Json;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Streams : public ::testing::Test {
 protected:
  std::vector<Json> talk(const std::vector<Json>& requests) {
    return messages_after(live, settings, requests);
  }

  static Json piece(std::string_view text, const Json& more = Json::object()) {
    Json request = {{"type", "say"}, {"actor", "ana"}, {"stream", "s"}, {"text", text}};
    request.update(more);
    return request;
  }
  static Json last(std::string_view text = "") { return piece(text, {{"last", true}}); }
  static Json attend(std::string_view state) {
    return {{"type", "attend"}, {"actor", "ana"}, {"state", state}};
  }

  /// A second of a tone that swells three times, at 16 kHz.
  static Json sound(const Json& more = Json::object()) {
    std::vector<float> samples(16'000);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const auto at = static_cast<float>(i);
      samples[i] =
          0.4F * std::sin(0.35F * at) * std::abs(std::sin(at * 3 * std::numbers::pi_v<float> / 16'000));
    }
    Json request = piece("", {{"sound", to_base64(pcm_of(samples))}, {"sample_rate", 16'000}});
    request.update(more);
    return request;
  }

  static std::vector<Json> field_of(const std::vector<Json>& messages, std::string_view type,
                                    const char* field) {
    return map_to_vector(of_type(messages, type),
                         [&](const Json& each) { return each.value(field, Json()); });
  }

  /// Ana's in the whole run so far, by their director; the empty name is the client.
  std::vector<Cue> cues_by(std::string_view director) {
    std::vector<Cue> cues = live.stage.whole_run()->actors[0].cues;
    std::erase_if(cues, [&](const Cue& cue) { return cue.reason.director != director; });
    return cues;
  }

  const Json to_the_end = {{"type", "advance"}};
  const Json stop = {{"type", "stop"}};
  LiveStage live;
  live::Settings settings{live.folder.path(), live::Clock::manual};
};

TEST_F(Streams, BeginsAtTheFirstClauseAndIsDoneOnce) {
  const std::vector<Json> heard =
      talk({piece("Hel", {{"id", 7}}), advance(1), piece("lo, th"), to_the_end, advance(2),
            piece("ere. Good"), last("bye."), to_the_end, advance(1)});
  EXPECT_THAT(field_of(heard, "clause", "text"), ElementsAre("Hello,", "there.", "Goodbye."));
  const std::vector<Json> clauses = of_type(heard, "clause");
  EXPECT_EQ(clauses[0]["start"], 0.961);
  EXPECT_NEAR(clauses[2]["start"].get<double>() - clauses[1]["end"].get<double>(), 0.2, 1e-6);
  EXPECT_EQ(std::ranges::count(field_of(heard, "ok", "stream"), "s"), 4);
  EXPECT_THAT(field_of(heard, "progress", "stream"), Each("s"));
  EXPECT_THAT(of_type(heard, "done"), ElementsAre(Json{{"type", "done"},
                                                       {"id", 7},
                                                       {"stream", "s"},
                                                       {"time", clauses[2]["end"]},
                                                       {"interrupted", false}}));
}

TEST_F(Streams, GivesTheSameRunHoweverTheTextIsDivided) {
  const std::string text =
      "Sure, **you and I can. Really!** Ask Dr. Lee 😀\n\n- one big thing\n- "
      "[two](http://a.b)\n```\nx\n```\nWhy not?";
  const auto run_of = [&](std::size_t step) {
    LiveStage other;
    std::vector<Json> requests;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
      for (end = std::min(at + step, text.size()); end < text.size() && (text[end] & 0xC0) == 0x80;) ++end;
      requests.push_back(piece(text.substr(at, end - at)));
    }
    requests.push_back(last());
    messages_after(other, {other.folder.path(), live::Clock::manual}, requests);
    return write_program(*other.stage.whole_run(), other.folder.path());
  };
  const std::string whole = run_of(text.size());
  EXPECT_THAT(whole, HasSubstr("you and I can. Really!"));
  for (const std::size_t step : {1U, 2U, 5U, 13U}) EXPECT_EQ(run_of(step), whole) << step;
}

TEST_F(Streams, ActsItsClausesAsOneLine) {
  talk({last(said_over("Please consider this enormous problem. ", 6))});
  const std::vector<Cue> clauses = cues_by("");
  ASSERT_THAT(clauses, SizeIs(6));
  EXPECT_EQ(std::ranges::count_if(cues_by("gaze"),
                                  [](const Cue& cue) { return cue.reason.rule == "begin the turn"; }),
            1);
  // A hand sets out during one clause for a stroke in the next.
  EXPECT_TRUE(std::ranges::any_of(cues_by("hands"), [&](const Cue& hand) {
    return std::ranges::any_of(clauses, [&](const Cue& clause) {
      return hand.start < clause.start && time_of(hand, Point::stroke) >= clause.start;
    });
  }));
}

TEST_F(Streams, ActsEmoji) {
  talk({last("I am so sorry 😢")});
  const Program run = *live.stage.whole_run();
  EXPECT_EQ(describe(cues_by("").back(), run.library), "sadness");
}

TEST_F(Streams, ActsAnEmojiBetweenSentencesWithoutHoldingThemUp) {
  EXPECT_THAT(field_of(talk({last("Good! 😀 Go on.")}), "clause", "start"), ElementsAre(0.001, 0.501, 0.801));
  const std::vector<Cue> cues = cues_by("");
  ASSERT_THAT(cues, SizeIs(4));
  EXPECT_EQ(name_of(cues[2].action), "expression");
  EXPECT_THAT(std::get<SpeechAction>(cues[3].action).request->emotions, IsEmpty());
}

TEST_F(Streams, ChangesNoPoseThatWasShown) {
  const std::atomic<bool> stopping = false;
  live::Session session(
      live.stage, settings, [](std::string_view) { return true; }, stopping);
  const Json bens = {{"type", "say"}, {"actor", "ben"}, {"text", "One moment, if you please."}};
  int frames = 0;
  for (const Json& request :
       {attend("listening"), attend("thinking"), bens, piece("Well, you have a huge problem. "),
        piece("I think so. "), Json{{"type", "stop"}, {"actor", "ben"}}, piece("Is it big? 😀 Yes, "),
        piece("it is very big. And more. "), attend("listening"), piece("So there. "), stop, last("No."),
        sound(), sound({{"last", true}}), attend("thinking"), attend("idle")}) {
    ask(session, request.dump());
    live.play(9 + frames++ * 7 % 30);
  }
  live.play(60);
  EXPECT_EQ(first_difference(live), "");
}

TEST_F(Streams, DropsThePiecesOfAStoppedStream) {
  const std::vector<Json> heard =
      talk({piece("One two three. Four. Fi"), advance(0.5), stop, piece("ve. Six. "), last("Seven."),
            to_the_end, last("Again."), to_the_end});
  EXPECT_THAT(field_of(heard, "clause", "text"), ElementsAre("One two three.", "Four.", "Again."));
  EXPECT_THAT(field_of(heard, "done", "interrupted"), ElementsAre(true, false));
  EXPECT_THAT(of_type(heard, "ok"), SizeIs(8));
}

TEST_F(Streams, StopsOneStreamOrASilentOne) {
  const Json bens = piece("I go on. ", {{"actor", "ben"}, {"stream", "b"}, {"mode", "merge"}});
  const std::vector<Json> heard =
      talk({piece("Not yet whole"), bens, {{"type", "stop"}, {"stream", "s"}}, to_the_end});
  EXPECT_THAT(field_of(heard, "done", "stream"), ElementsAre("s"));
  EXPECT_THAT(field_of(heard, "done", "interrupted"), ElementsAre(true));
  EXPECT_THAT(field_of(heard, "progress", "word"), ::testing::Contains("on."));
}

TEST_F(Streams, IsEndedByAReplacement) {
  const Json other = {{"type", "say"}, {"actor", "ana"}, {"text", "No."}, {"mode", "replace"}};
  const std::vector<Json> heard = talk({piece("One two. "), advance(0.2), other, last("Three."), to_the_end});
  EXPECT_THAT(field_of(heard, "clause", "text"), ElementsAre("One two."));
  EXPECT_THAT(field_of(heard, "done", "interrupted"), ElementsAre(true, false));
}

TEST_F(Streams, GoesOnThroughAWalk) {
  const Json walks = {
      {"type", "perform"}, {"actor", "ana"}, {"mode", "merge"}, {"script", moves(walk({{-6, 0}}))}};
  EXPECT_THAT(field_of(talk({piece("Look, "), walks, last("I walk.")}), "clause", "start"),
              ElementsAre(0.001, 0.561));
}

TEST_F(Streams, SpeaksTheRemainderOfAClientThatHasGone) {
  settings.clock = live::Clock::real;
  talk({piece("One. And the rest")});
  EXPECT_THAT(map_to_vector(cues_by(""),
                            [](const Cue& cue) { return std::get<SpeechAction>(cue.action).request->text; }),
              ElementsAre("One.", "And the rest"));
}

TEST_F(Streams, RefusesNoChatText) {
  for (const std::string& text : chat_texts()) {
    const Json plain = {{"type", "say"}, {"actor", "ana"}, {"text", text}};
    for (const Json& request : {last(text), plain}) {
      const std::vector<Json> heard = talk({request, stop, to_the_end});
      EXPECT_THAT(of_type(heard, request == plain ? "accepted" : "done"), SizeIs(1)) << text;
      EXPECT_THAT(of_type(heard, "done"), SizeIs(1)) << text;
      for (const char* type : {"error", "refused", "unspoken"})
        EXPECT_THAT(of_type(heard, type), IsEmpty()) << text;
    }
  }
}

TEST_F(Streams, EndsAtALimitOfTheStage) {
  const std::vector<Json> heard = talk({piece(said_over("a ", 8000)), last("More."), stop, to_the_end});
  ASSERT_THAT(of_type(heard, "unspoken"), SizeIs(1));
  EXPECT_THAT(of_type(heard, "unspoken")[0].dump(), HasSubstr("past the limit"));
  EXPECT_THAT(field_of(heard, "done", "interrupted"), ElementsAre(true));
}

TEST_F(Streams, RefusesABadVoiceAtTheFirstPiece) {
  const std::vector<Json> heard = talk({piece("H", {{"voice", "nobody"}}), last("i."), to_the_end});
  EXPECT_THAT(map_to_vector(heard, [](const Json& each) { return each["type"]; }),
              ElementsAre("ready", "refused", "ok", "ok"));
}

TEST_F(Streams, SaysWhatIsWrongWithAPiece) {
  const auto fault_after = [&](const std::vector<Json>& requests) {
    const std::vector<Json> faults = field_of(talk(requests), "error", "message");
    return faults.size() == 1 ? faults[0].get<std::string>() : "not one error";
  };
  EXPECT_THAT(fault_after({piece("a"), piece("b", {{"actor", "ben"}})}), HasSubstr("another actor's"));
  EXPECT_THAT(fault_after({piece("a", {{"duration", 1}})}), HasSubstr("takes no 'duration'"));
  EXPECT_THAT(fault_after({piece("", {{"sound", "AAA="}})}), HasSubstr("needs a 'sample_rate'"));
  EXPECT_THAT(fault_after({sound({{"sound", "A!"}})}), HasSubstr("in base64"));
  EXPECT_THAT(fault_after({sound({{"sound", "AA=="}})}), HasSubstr("whole samples"));
  EXPECT_THAT(fault_after({sound(), sound({{"sample_rate", 8000}})}), HasSubstr("keeps the 'sample_rate'"));
  EXPECT_THAT(fault_after({sound({{"words", {1}}})}), HasSubstr("list of objects"));
  EXPECT_THAT(fault_after({attend("dozing")}), HasSubstr("listening"));
  std::vector<Json> many;
  for (int i = 0; i <= 16; ++i) many.push_back(piece("", {{"stream", std::to_string(i)}}));
  EXPECT_THAT(fault_after(many), HasSubstr("16 open streams"));
}

TEST_F(Streams, PlaysAClientsSoundWithoutAGapAndSavesIt) {
  const Json words =
      Json::parse(R"([{"word": "One", "start": 0, "end": 0.3}, {"word": "two", "start": 0.7, "end": 1.01}])");
  const std::vector<Json> heard = talk({sound({{"text", "One two."}, {"words", words}}),
                                        sound({{"last", true}}),
                                        to_the_end,
                                        {{"type", "save"}, {"file", "run.json"}}});
  EXPECT_THAT(field_of(heard, "clause", "start"), ElementsAre(0.001, 1.001));
  EXPECT_EQ(of_type(heard, "clause").at(0)["cues"][0]["points"]["word(2)"], 0.701);
  EXPECT_THAT(field_of(heard, "done", "time"), ElementsAre(2.001));
  const Disk within({live.folder.path()});
  const Result<Program> run =
      read_program(*within.read(live.folder / "run.json", 1 << 24), live.folder.path(), within);
  ASSERT_TRUE(run) << run.error().message;
  const std::vector<PlacedSound> sounds = sounds_of(*run, within, live.compiler.voices());
  ASSERT_THAT(sounds, SizeIs(2));
  EXPECT_THAT(sounds[1].load()->samples, SizeIs(soundtrack_rate));
  // With no text, the lips follow the sound: a tone near 900 Hz is an open vowel.
  const SpeechTiming lips = std::get<SpeechAction>(cues_by("").back().action).timing;
  EXPECT_EQ(std::ranges::count(lips.visemes, Viseme::aa, &TimedViseme::viseme), 3);
}

TEST_F(Streams, AttendsUntilItSpeaks) {
  const std::vector<Json> heard =
      talk({attend("thinking"), advance(20), piece("We"), advance(1), last("ll."), to_the_end});
  const Time speaks = from_seconds(field_of(heard, "clause", "start").at(0).get<double>());
  const std::vector<Cue> cues = cues_by("attention");
  const Time end = std::ranges::max(cues, {}, &Cue::end).end;
  EXPECT_GT(end, speaks);
  EXPECT_LT(end, speaks + std::chrono::milliseconds(600));
  EXPECT_EQ(describe(cues.front(), live.stage.whole_run()->library), "think");
}

TEST_F(Streams, ListensAfterItsLineUntilItIsToldOtherwise) {
  Json listens = attend("listening");
  listens["to"] = "ben";
  talk({last("Go on."), listens, advance(15), attend("idle")});
  const std::vector<Cue> cues = cues_by("attention");
  EXPECT_EQ(std::ranges::min(cues, {}, &Cue::start).start, cues_by("").back().end);
  EXPECT_LT(std::ranges::max(cues, {}, &Cue::end).end, std::chrono::seconds(16));
  const auto looks_at_ben = [](const Cue& cue) {
    const auto* look = std::get_if<GazeAction>(&cue.action);
    return look != nullptr && look->target.name == "ben";
  };
  EXPECT_GE(std::ranges::count_if(cues, looks_at_ben), 3);
  EXPECT_GE(std::ranges::count(cues, "auto head", &Cue::track), 2);
}

/// Holds up the lines that begin with "Slow" until it is told to go on.
class GatedVoices final : public Voices {
 public:
  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override {
    if (request.text.starts_with("Slow")) opened_.wait();
    return MetronomeVoices().utter(request, need, stop);
  }

  std::promise<void> gate;

 private:
  std::shared_future<void> opened_ = gate.get_future();
};

TEST(SlowVoices, HoldUpNoOtherCharacter) {
  const ScratchFolder folder;
  const Disk disk;
  GatedVoices voices;
  const Compiler compiler({.stdlib = source_folder() / "stdlib"}, disk, voices);
  folder.write("two.roles", R"(role talker
  behaviour talk, once
    say "Slow words."
role waver
  behaviour wave, once
    gesture wave
    gesture nod
)");
  // The compiler tries each line of a role, and must not be held up.
  const MetronomeVoices prompt;
  Compilation opening = Compiler(compiler.options(), disk, prompt)
                            .compile(folder.write("two.scene", R"(<Scene><Import file="two.roles"/>
    <Actor id="ana" x="0" z="0" roles="talker"/><Actor id="ben" x="2" z="0" roles="waver"/></Scene>)"));
  ASSERT_TRUE(opening.program) << diagnostics_text(opening.diagnostics);
  live::Stage stage(std::move(*opening.program), compiler);
  const auto count_of = [&](std::size_t actor, std::string_view kind) {
    return std::ranges::count_if(stage.whole_run()->actors[actor].cues,
                                 [&](const Cue& cue) { return name_of(cue.action) == kind; });
  };
  const auto tick = [&] {
    stage.update_directors();
    stage.show_next_frame();
  };
  for (int i = 0; i < 250; ++i) tick();
  EXPECT_EQ(count_of(0, "speech"), 0);
  EXPECT_GE(count_of(1, "gesture"), 2);
  voices.gate.set_value();
  while (count_of(0, "speech") == 0) tick();
}

TEST(SlowVoices, HoldUpNoPieceAndNoStop) {
  LiveStage other;
  const Disk disk;
  GatedVoices voices;
  const Compiler compiler(other.compiler.options(), disk, voices);
  live::Stage stage(other.stage.now().program(), compiler);
  const live::Settings settings{other.folder.path()};
  const std::atomic<bool> stopping = false;
  {
    live::Session session(
        stage, settings, [](std::string_view) { return true; }, stopping);
    for (int i = 0; i < 2000; ++i)
      ask(session, std::string(R"({"type": "say", "actor": "ana", "stream": "s", "text": "Slow. "})"));
    ask(session,
        std::string(R"({"type": "say", "actor": "ben", "text": "Quick.", "mode": "merge", "auto": false})"));
    ask(session, std::string(R"({"type": "stop", "actor": "ana"})"));
    voices.gate.set_value();
  }
  EXPECT_THAT(stage.now().program().actors[0].cues, IsEmpty());
  EXPECT_THAT(stage.now().program().actors[1].cues, SizeIs(1));
}

}  // namespace
}  // namespace troupe::testing
