#include <nlohmann/json.hpp>

#include "runtime/formats/program_file.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Serving = Shell;

/// Starts a server on a free port, and gives clients in Python `connect()`, whose result has `ask` and
/// `read`.
std::string with_tcp_clients(std::string_view flags, std::string_view clients) {
  return fmt::format(R"(python3 - <<'END'
import json, os, signal, socket, struct, subprocess, time
server = subprocess.Popen("exec ${{TROUPE:-troupe}} serve --port 0 {}", shell=True, stdout=subprocess.PIPE)
address = json.loads(server.stdout.readline())
class connect:
    def __init__(self):
        self.socket = socket.create_connection((address["host"], address["port"]))
        self.lines = self.socket.makefile("rb")
    def send(self, **request):
        self.socket.sendall(json.dumps(request).encode() + b"\n")
    def read(self, *kinds):
        seen = [json.loads(self.lines.readline())]
        while seen[-1]["type"] not in kinds:
            seen.append(json.loads(self.lines.readline()))
        return seen
    def ask(self, **request):
        self.send(**request)
        return self.read("ok", "error", "accepted", "refused", "state")
try:
{}
finally:
    server.send_signal(signal.SIGINT)
    print("status", server.wait())
END)",
                     flags, clients);
}

TEST_F(Serving, OtherClientsAndTheStageOutliveBadOnes) {
  const std::string out = succeed(with_tcp_clients("--clock manual -o run.json", R"(
    print(address["host"])
    good, stalled, vanishing, rude = connect(), connect(), connect(), connect()
    stalled.ask(type="subscribe")
    vanishing.ask(type="subscribe")
    vanishing.ask(type="perform", script="<ABML><BodyAnimationTrack><WalkingAction><Target>0 0 3</Target></WalkingAction></BodyAnimationTrack></ABML>")
    vanishing.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    vanishing.lines.close()
    vanishing.socket.close()
    rude.socket.sendall(b"{" * 3000000 + b"\n")
    print(rude.read("error")[-1]["message"])
    print(rude.ask(type="perform", script="<AML><FA>")[-1]["type"])
    good.ask(type="subscribe", streams="ground")
    frames = [each for each in good.ask(type="advance", by=120) if each["type"] == "frame"]
    print(len(frames), frames[-1]["ground"]["z"]))"));
  EXPECT_EQ(out, "127.0.0.1\nthe line is past the limit of 1 MiB\nrefused\n3000 3.0\nstatus 0\n");
  EXPECT_EQ(nlohmann::json::parse(bytes_of("run.json"))["duration"], 120);
}

TEST_F(Serving, WhatIsNotTheProtocolIsHungUpOnHoweverLongItsFirstLine) {
  EXPECT_EQ(succeed(with_tcp_clients("", R"(
    for first in (b"POST / HTTP/1.1", b"POST /" + b"x" * 2000000 + b" HTTP/1.1", b"\x16\x03\x01"):
        page = connect()
        page.read("ready")
        try:
            page.socket.sendall(first + b'\r\n\r\n{"type": "save", "file": "made.json"}\n')
            print(page.lines.readline())
        except ConnectionError:
            print(b""))")),
            "b''\nb''\nb''\nstatus 0\n");
  EXPECT_FALSE(std::filesystem::exists(work / "made.json"));
}

TEST_F(Serving, AnotherUserNeedsTheSecret) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
  EXPECT_EQ(succeed(with_tcp_clients("", R"(
    connect().read("ready")
    os.seteuid(65534)
    silent, guessing, hasty, knowing = connect(), connect(), connect(), connect()
    hasty.send(type="save", file="made.json")
    hasty.lines.close()
    hasty.socket.close()
    os.seteuid(0)
    guessing.send(type="hello", secret="0" * 32)
    print([each["type"] for each in knowing.ask(type="hello", secret=address["secret"]) + knowing.ask(type="state")])
    for stranger in (guessing, silent):
        print([json.loads(line)["message"][:28] for line in stranger.lines]))")),
            "['ready', 'ok', 'state']\n['this server needs its secret']\n['this server needs its "
            "secret']\nstatus 0\n");
  EXPECT_FALSE(std::filesystem::exists(work / "made.json"));
}

TEST_F(Serving, ClosedConnectionsFreeTheirPlaces) {
  EXPECT_EQ(succeed(with_tcp_clients("", R"(
    for _ in range(150):
        client = connect()
        reply = client.ask(type="perform", script="<ABML><BodyAnimationTrack><WaitingAction><Duration>20</Duration></WaitingAction></BodyAnimationTrack></ABML>")
        assert reply[-1]["type"] == "accepted", reply
        client.lines.close()
        client.socket.close()
    present = [connect() for _ in range(64)]
    print({client.read("ready", "error")[0]["type"] for client in present}, connect().read("error")[0]["message"]))")),
            "{'ready'} the server is at its limit of 64 clients\nstatus 0\n");
}

/// Serves with a synthesiser that never answers, so that only a cancellation can end a line's synthesis.
class StalledVoice : public Shell {
 protected:
  std::string serve_to(std::string_view flags, std::string_view clients) const {
    return succeed(R"sh(mkdir -p bin share/troupe; cp "$(command -v troupe)" bin; ln -s $S/stdlib share/troupe
      printf '#!/bin/sh\ntouch begun; exec sleep 1000\n' > bin/troupe-voice; chmod +x bin/troupe-voice
      export TROUPE=bin/troupe
)sh" + with_tcp_clients(flags, fmt::format(R"(
    talker = connect()
    talker.read("ready")
    for number in range(4):
        talker.send(type="say", text="Hello", id=number)
    talker.send(type="state")
    while not os.path.exists("begun"):
        time.sleep(0.01)
    time.sleep(0.2){})",
                                           clients)));
  }

  const std::string told = R"(
    print(*(each["type"] + str(each.get("id", "")) + "!" * each.get("interrupted", 0) for each in talker.read("state"))))";
  const std::string all_cancelled =
      "accepted0 done0! accepted1 done1! accepted2 done2! accepted3 done3! state\nstatus 0\n";
};

TEST_F(StalledVoice, AStopFromAnotherConnectionCancelsWhatIsSynthesisedAndWhatWaits) {
  EXPECT_EQ(serve_to("", "\n    connect().ask(type='stop')" + told), all_cancelled);
}

TEST_F(StalledVoice, SoDoesOneFromTheSameConnection) {
  EXPECT_EQ(serve_to("", "\n    talker.send(type='stop', actor='actor')" + told), all_cancelled);
}

TEST_F(StalledVoice, AndAScriptThatReplaces) {
  EXPECT_EQ(serve_to("", "\n    connect().ask(type='perform', mode='replace', script='<AML/>')" + told),
            all_cancelled);
}

TEST_F(StalledVoice, AnInterruptDoesNotWaitForIt) {
  EXPECT_EQ(serve_to("-o run.json", ""), "status 0\n");
  EXPECT_TRUE(std::filesystem::exists(work / "run.json"));
}

TEST_F(Serving, AFullDiskForItsOutputIsStatusThree) {
  for (const char* command : {"troupe serve >/dev/full", "troupe serve --port 0 >/dev/full"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 3) << command;
    EXPECT_THAT(outcome.err, HasSubstr("no space left"));
  }
}

TEST_F(Serving, AScriptInARequestIsUnicodeWhateverItDeclares) {
  EXPECT_THAT(succeed(R"(troupe serve --clock manual <<'END'
{"type": "perform", "script": "<?xml version='1.0' encoding='ISO-8859-1'?><AML><FA><TTS><Text>café</Text></TTS></FA></AML>"}
END)"),
              HasSubstr(R"(\"café\")"));
}

TEST_F(Serving, ClientsReadOnlyUnderTheRoot) {
  work.write("secret.aml", "<AML/>");
  work.write("stage/own.aml", "<AML><FA input_file='../secret.aml'/></AML>");
  const std::string out = succeed(R"(cd stage; troupe serve --clock manual <<'END'
{"type": "perform", "file": "../secret.aml"}
{"type": "perform", "file": "own.aml"}
END)");
  EXPECT_THAT(out, Not(HasSubstr("accepted")));
  EXPECT_THAT(out, HasSubstr("cannot read '../secret.aml': it is outside the folder"));
  EXPECT_THAT(out, HasSubstr(R"("code":"outside-root")"));
}

TEST_F(Serving, StreamedSoundIsThatOfTheSavedRun) {
  succeed(R"(troupe serve --clock manual -o run.json >said <<'END'
{"type": "subscribe", "streams": "audio"}
{"type": "say", "text": "One moment, please."}
{"type": "advance", "by": 3}
END
troupe render run.json -o run.wav
python3 - <<'END'
import base64, json, wave
streamed = b"".join(base64.b64decode(json.loads(line).get("audio", "")) for line in open("said"))
assert len(streamed) == 74 * 1920 * 2 and any(streamed)
assert streamed == wave.open("run.wav").readframes(74 * 1920)
END)");
}

TEST_F(Serving, TheSampleClientInterruptsAWalkAndASentence) {
  EXPECT_THAT(succeed("python3 $S/samples/conversation.py run.json"), HasSubstr("ida: Six it is."));
  const Result<Program> run = read_program(bytes_of("run.json"), work.path(), Disk());
  ASSERT_TRUE(run) << run.error().message;
  std::vector<std::string_view> interrupted;
  for (const Cue& cue : run->actors[0].cues) {
    if (cue.interruption && !is_automatic(cue)) interrupted.push_back(name_of(cue.action));
  }
  EXPECT_THAT(interrupted, ::testing::ElementsAre("walk", "speech"));
}

TEST_F(Serving, AWrongCommandLineIsRefusedBeforeServing) {
  EXPECT_EQ(run("troupe serve -o run.mp4").status, 2);
  EXPECT_EQ(run("troupe serve --host 127.0.0.1").status, 2);
  EXPECT_EQ(run("troupe serve absent.scene").status, 1);
}

class Assisting : public Drawing {
 protected:
  nlohmann::json call(std::string_view tool, const nlohmann::json& arguments) {
    const nlohmann::json request{{"jsonrpc", "2.0"},
                                 {"id", 1},
                                 {"method", "tools/call"},
                                 {"params", {{"name", tool}, {"arguments", arguments}}}};
    work.write("request", request.dump());
    return nlohmann::json::parse(succeed("troupe mcp <request"));
  }
};

TEST_F(Assisting, AnswersEachRequestAndNoNotification) {
  work.write("requests", R"(
{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-03-26"}}
{"jsonrpc": "2.0", "method": "notifications/initialized"}
{"jsonrpc": "2.0", "id": "two", "method": "tools/list"}
{"jsonrpc": "2.0", "id": 3, "method": "resources/list"}
{"jsonrpc": "2.0", "id": 4, "method": "tools/call", "params": {"name": "paint"}}
nonsense
)");
  std::vector<nlohmann::json> answers;
  std::istringstream lines(succeed("troupe mcp <requests"));
  for (std::string line; std::getline(lines, line);) answers.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(answers.size(), 5);
  EXPECT_EQ(answers[0]["result"]["protocolVersion"], "2025-03-26");
  EXPECT_EQ(answers[1]["id"], "two");
  EXPECT_EQ(answers[1]["result"]["tools"].size(), 5);
  EXPECT_EQ(answers[2]["error"]["code"], -32601);
  EXPECT_EQ(answers[3]["error"]["code"], -32602);
  EXPECT_EQ(answers[4]["error"]["code"], -32700);
}

TEST_F(Assisting, AnswersABatchWithABatch) {
  work.write("requests",
             R"([{"jsonrpc": "2.0", "id": 1, "method": "ping"}, {"jsonrpc": "2.0", "method": "x"}, 7]
[{"jsonrpc": "2.0", "method": "notifications/initialized"}])");
  const nlohmann::json answers = nlohmann::json::parse(succeed("troupe mcp <requests"));
  ASSERT_EQ(answers.size(), 2);
  EXPECT_EQ(answers[0]["id"], 1);
  EXPECT_EQ(answers[1]["error"]["code"], -32600);
}

TEST_F(Assisting, ChecksListsAndDrawsWithoutWritingAFile) {
  const std::string script =
      R"(<AML><FA><TTS output_wav="said.wav"><Text><gesture name="${g}"/>Hi.</Text></TTS></FA></AML>)";
  const nlohmann::json wrong = call("check", {{"script", script}, {"params", {{"g", "wavve"}}}})["result"];
  EXPECT_EQ(wrong["structuredContent"]["diagnostics"][0]["code"], "unknown-gesture");
  EXPECT_THAT(call("list", {{"kind", "walks"}})["result"]["content"][0]["text"].get<std::string>(),
              HasSubstr("brisk"));
  const nlohmann::json drawn =
      call("render", {{"script", script}, {"params", {{"g", "wave"}}}, {"columns", 2}, {"rows", 1}});
  // The signature of a PNG file, in base64.
  EXPECT_TRUE(drawn["result"]["content"][0]["data"].get<std::string>().starts_with("iVBORw0KGg"));
  EXPECT_FALSE(std::filesystem::exists(work / "said.wav"));
  EXPECT_EQ(call("render", {{"file", "../x.aml"}})["result"]["isError"], true);
}

}  // namespace
}  // namespace troupe::testing
