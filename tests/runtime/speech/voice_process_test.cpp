#include "runtime/speech/voice_process.h"

#include <gtest/gtest.h>
#include <thread>

#include "runtime/speech/synthesis.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

/// A stand-in for the synthesiser, which says when it has a question and answers once it is let.
class CalledOffVoice : public ::testing::Test {
 protected:
  CalledOffVoice() {
    work.write("first", encode_synthesis({.rate = 8000}, "first"));
    work.write("second", encode_synthesis({.rate = 16000}, "second"));
    const Path program = work.write("voice", R"sh(#!/bin/sh
cd "$(dirname "$0")"
while read -r word rest; do
  touch asked
  until [ -e let ]; do sleep 0.01; done
  cat "$word"
done
)sh");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    process = std::move(*VoiceProcess::start(program, {}));
  }

  void call_off(const std::string& question) {
    std::stop_source stop;
    const std::jthread stopper([&] {
      while (!std::filesystem::exists(work / "asked")) std::this_thread::yield();
      stop.request_stop();
    });
    EXPECT_FALSE(process->ask(question, false, stop.get_token()));
    work.write("let", "");
  }

  testing::ScratchFolder work;
  std::unique_ptr<VoiceProcess> process;
};

TEST_F(CalledOffVoice, FinishesAShortLineAndThenAnswersTheNextOne) {
  call_off("first");
  ASSERT_TRUE(process->is_ready({}));
  const Result<std::string> answer = process->ask("second", false, {});
  ASSERT_TRUE(answer);
  EXPECT_EQ(decode_synthesis(*answer, "second").value().rate, 16000U);
}

TEST_F(CalledOffVoice, IsEndedOverALongOne) {
  call_off("first " + std::string(5000, 'a'));
  EXPECT_FALSE(process->is_ready({}));
}

}  // namespace
}  // namespace troupe
