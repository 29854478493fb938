#include <fmt/core.h>
#include <gmock/gmock.h>
#include <cstdlib>

#include "runtime/base/parallel.h"
#include "runtime/speech/synthesiser.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

namespace fs = std::filesystem;

class CachedSpeech : public ::testing::Test {
 protected:
  Path script(const std::string& name, const std::string& body) const {
    Path path = scratch.write(name, "#!/bin/sh\n" + body + "\n");
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  /// The real synthesiser, behind a script that counts its runs.
  Path counting_program(const std::string& name) const {
    return script(name, fmt::format("printf x >>'{}'; exec '{}' # {}", runs_file.string(),
                                    (testing::program_folder() / "troupe-voice").string(), name));
  }

  std::size_t runs() const { return fs::file_size(runs_file); }

  static void expect_same(const Result<Utterance>& a, const Result<Utterance>& b) {
    ASSERT_TRUE(a && b);
    EXPECT_EQ(a->timing, b->timing);
    EXPECT_EQ(a->sound.rate, b->sound.rate);
    EXPECT_TRUE(a->sound.samples == b->sound.samples);
  }

  testing::ScratchFolder scratch;
  Path runs_file = scratch / "runs";
  CacheSettings cache{scratch / "cache"};
  SynthesisedVoices voices{counting_program("voice"), cache};
  SpeechRequest hello{.text = "Hello there", .voice = "kal16"};
};

TEST_F(CachedSpeech, GivesTheSameUtteranceWithNoProcess) {
  const Result<Utterance> fresh = voices.speak(hello);
  expect_same(fresh, voices.speak(hello));
  EXPECT_EQ(runs(), 1U);
}

TEST_F(CachedSpeech, IsKeyedByTextVoiceAndProgram) {
  EXPECT_TRUE(voices.speak(hello));
  EXPECT_TRUE(voices.speak({.text = "Hello here", .voice = "kal16"}));
  EXPECT_TRUE(voices.speak({.text = "Hello there", .voice = "de"}));
  EXPECT_TRUE(SynthesisedVoices(counting_program("newer"), cache).speak(hello));
  EXPECT_EQ(runs(), 4U);
}

TEST_F(CachedSpeech, ADamagedEntryIsMadeAgain) {
  const Result<Utterance> fresh = voices.speak(hello);
  const Path entry = fs::directory_iterator(cache.folder / "speech")->path();
  const std::string whole = testing::read_file(entry);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() / 2), flipped}) {
    scratch.write(entry, damaged);
    expect_same(fresh, voices.speak(hello));
    EXPECT_TRUE(testing::read_file(entry) == whole);
  }
  EXPECT_EQ(runs(), 4U);
}

TEST_F(CachedSpeech, OneThatCannotBeWrittenCostsOnlyTime) {
  const SynthesisedVoices blocked(scratch / "voice", CacheSettings{scratch.write("file", "") / "cache"});
  expect_same(blocked.speak(hello), voices.speak(hello));
}

TEST_F(CachedSpeech, ManyThreadsLeaveOneEntry) {
  std::vector<Result<Utterance>> results(8, Error{});
  for_each_in_parallel(results.size(), 8, [&](std::size_t i) { results[i] = voices.speak(hello); });
  for (const Result<Utterance>& result : results) expect_same(result, results.front());
  EXPECT_EQ(std::distance(fs::directory_iterator(cache.folder / "speech"), {}), 1);
}

TEST_F(CachedSpeech, AFailedSynthesiserIsTheMachinesFaultAndIsNotKept) {
  const std::vector<std::pair<Path, std::string>> cases = {
      {scratch / "absent", "no such file"},
      {script("killed", "kill -KILL $$"), "signal 9"},
      {script("failing", "cat >/dev/null; echo no data; exit 3"), "failed: no data"},
      {script("babbling", "cat >/dev/null; echo hello"), "cannot be read"}};
  for (const auto& [program, message] : cases) {
    const Result<Utterance> utterance = SynthesisedVoices(program, cache).speak(hello);
    ASSERT_FALSE(utterance);
    EXPECT_EQ(utterance.error().fault, Fault::machine);
    EXPECT_THAT(utterance.error().message, ::testing::HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(cache.folder));
}

TEST_F(CachedSpeech, IsPrivateEvenWhereAnEarlierReleaseLeftItOpen) {
  fs::create_directories(cache.folder / "speech");
  fs::permissions(cache.folder / "speech", fs::perms::all);
  EXPECT_TRUE(voices.speak(hello));
  EXPECT_EQ(fs::status(cache.folder / "speech").permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::directory_iterator(cache.folder / "speech")->status().permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(CachedSpeech, PastItsSizeLosesTheEntriesLongestUnusedAndNoOtherFile) {
  const Path own = scratch.write("cache/speech/interview.wav", std::string(5000, 'x'));
  DiskCache small({cache.folder, 3500}, "speech");
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
  for (const char* key : {"a", "b", "c"}) small.store(key, std::string(1000, 'x')), pause();
  EXPECT_TRUE(small.load("a"));
  small.store("d", std::string(1000, 'x'));
  small.store("too large", std::string(4000, 'x'));
  for (const char* key : {"a", "c", "d"}) EXPECT_TRUE(small.load(key)) << key;
  for (const char* key : {"b", "too large"}) EXPECT_FALSE(small.load(key)) << key;
  EXPECT_TRUE(fs::exists(own));
}

TEST(SpeechCacheDeathTest, ItsPlaceFollowsTheEnvironment) {
  const auto follows = [] {
    clearenv();
    bool right = !default_cache();
    setenv("HOME", "/h", 1);
    setenv("XDG_CACHE_HOME", "", 1);
    right = right && default_cache()->folder == "/h/.cache/troupe";
    setenv("XDG_CACHE_HOME", "/x", 1);
    right = right && default_cache()->folder == "/x/troupe";
    setenv("TROUPE_CACHE_DIR", "/t", 1);
    right = right && default_cache()->folder == "/t" && default_cache()->most_bytes == 1U << 30;
    setenv("TROUPE_CACHE_MIB", "2", 1);
    return right && default_cache()->most_bytes == 2U << 20;
  };
  // In a child process, so that other tests keep their environment.
  EXPECT_EXIT(std::_Exit(follows() ? 0 : 1), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace troupe
