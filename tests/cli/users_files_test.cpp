#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class UsersFiles : public Shell {
 protected:
  UsersFiles() { work.write("a.aml", waits); }

  const std::string waits = aml(body(track(wait("1"))));
};

std::string speaks_into(std::string_view output) {
  return aml(fmt::format("<FA><TTS output_wav='{}'><Text>Hello</Text></TTS></FA>", output));
}

TEST_F(UsersFiles, AScriptWritesOnlyUnderItsOwnFolderAndWhatItWritesIsNamed) {
  work.write("mine/interview.wav", "precious");
  succeed("mkdir theirs; ln -s ../mine theirs/link; ln -s ../mine/interview.wav theirs/alias.wav");
  for (const std::string& output : {std::string("../mine/interview.wav"), std::string("link/interview.wav"),
                                    std::string("alias.wav"), (work / "mine/interview.wav").string()}) {
    work.write("theirs/s.aml", speaks_into(output));
    for (const char* command : {"render theirs/s.aml -o out.srt", "check theirs"}) {
      const Outcome outcome = run(fmt::format("troupe {} 2>&1", command));
      EXPECT_EQ(outcome.status, 1) << output;
      EXPECT_THAT(outcome.out, HasSubstr("[outside-root]"));
    }
  }
  // A compiled program still plays.
  EXPECT_THAT(succeed("troupe compile theirs/s.aml --root . -o theirs/s.json; troupe render theirs/s.json -o "
                      "out.srt 2>&1"),
              HasSubstr("[unwritten-output]"));
  EXPECT_EQ(bytes_of("mine/interview.wav"), "precious");
  EXPECT_THAT(succeed("troupe render theirs/s.aml --root . -o out.srt 2>&1"),
              HasSubstr("mine/interview.wav'"));
  EXPECT_TRUE(bytes_of("mine/interview.wav").starts_with("RIFF"));
  work.write("theirs/s.aml", speaks_into("own.wav"));
  EXPECT_THAT(succeed("troupe render theirs/s.aml -o out.srt 2>&1"), HasSubstr("wrote 'theirs/own.wav'"));
}

TEST_F(UsersFiles, AScriptReplacesItsOwnEarlierOutputsAndNoOtherFile) {
  work.write("s.aml",
             aml("<FA><TTS output_wav='my take.wav' output_fap='my take.fap'><Text>Hello</Text></TTS></FA>"));
  succeed("for twice in 1 2; do troupe render s.aml -o out.srt; done; troupe compile s.aml -o s.json");
  for (const char* name : {"my take.wav", "my take.fap"}) {
    work.write(name, "precious");
    EXPECT_THAT(run("troupe render s.aml -o out.srt").err,
                HasSubstr(fmt::format("'{}' is there already", name)));
    succeed("troupe render s.json -o out.srt");
    EXPECT_EQ(bytes_of(name), "precious");
  }
}

TEST_F(UsersFiles, CheckRefusesAScriptThatWritesOverWhatItReads) {
  succeed("troupe render a.aml -o own.wav");
  work.write("s.aml", aml("<FA><TTS audio='own.wav' output_wav='own.wav'><Text>Hello</Text></TTS></FA>"));
  EXPECT_THAT(run("troupe check s.aml").out, HasSubstr("'own.wav' is also an input"));
}

TEST_F(UsersFiles, NoScriptIsReplacedByABaselineOrADepfile) {
  work.write("b.aml", waits);
  work.write("a.xml", waits);
  work.write("notes.txt", "Dear diary:\nnothing");
  for (const char* command : {"check --write-baseline *.aml", "check --depfile *.aml",
                              "check --depfile a.xml b.aml", "check --write-baseline notes.txt b.aml",
                              "compile -o b.json --depfile *.aml", "check b.aml --depfile new.scene"}) {
    const Outcome outcome = run(fmt::format("troupe {}", command));
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("is left as it is"));
  }
  EXPECT_EQ(bytes_of("a.aml") + bytes_of("a.xml"), waits + waits);
  succeed("for twice in 1 2; do troupe check a.aml --write-baseline known.json --depfile checked.d; done");
}

TEST_F(UsersFiles, ASimulationReplacesOnlyAnEarlierOne) {
  work.write("study/report.html", "mine");
  const std::string simulate = "troupe simulate $S/samples/groups/committee.siml --duration 1min -o ";
  EXPECT_EQ(run(simulate + "study").status, 2);
  EXPECT_EQ(bytes_of("study/report.html"), "mine");
  succeed(simulate + "new\n" + simulate + "new");
}

TEST_F(UsersFiles, ASimulationKeepsCommentsWithinTheValuesThatItChanges) {
  work.write("c.siml", R"(<SIML><SocialAgent><Name>A</Name><Group><Relationship With="B">
    <Liking>0.5<!-- keep me --></Liking></Relationship></Group></SocialAgent>
    <SocialAgent><Name>B</Name><Group/></SocialAgent>
    <Events><Leave At="5min" Member="B"><!-- and me --></Leave></Events></SIML>)");
  succeed("troupe simulate c.siml --duration 10min -o out; troupe check out/final.siml");
  EXPECT_THAT(bytes_of("out/final.siml"),
              AllOf(HasSubstr("<!-- keep me --></Liking>"), HasSubstr("<!-- and me -->"),
                    Not(HasSubstr("<Liking>0.5<"))));
}

TEST_F(UsersFiles, AReadOnlyOutputIsRefused) {
  for (const char* name : {"out.bvh", "out.json"}) work.write(name, "precious");
  succeed("chmod a-w out.*");
  for (const char* command : {"render a.aml -o out.bvh", "compile a.aml -o out.json", "serve -o out.json"}) {
    const Outcome outcome = run(fmt::format("troupe {}", command));
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("it is read-only"));
  }
  EXPECT_EQ(bytes_of("out.bvh") + bytes_of("out.json"), "preciousprecious");
}

TEST_F(UsersFiles, AFixKeepsAHardLink) {
  work.write("slip.aml", "<AML><FA><TTS voice=“slt”><Text>Hi</Text></TTS></FA></AML>");
  succeed("ln slip.aml twin; troupe check slip.aml --quick --fix; test slip.aml -ef twin");
  EXPECT_EQ(bytes_of("twin"), R"(<AML><FA><TTS voice="slt"><Text>Hi</Text></TTS></FA></AML>)");
}

TEST_F(UsersFiles, ThePartsOfAKilledRunGoWithTheNextButThoseOfALiveOneStay) {
  work.write("long.aml", aml(body(track(wait("20h")))));
  EXPECT_EQ(succeed(R"sh(parts() { find . -name '*.part' -size +0 | wc -l; }
    troupe render long.aml -o long.bap &
    until [ "$(parts)" = 1 ]; do sleep 0.02; done
    troupe render a.aml -o a.bap; parts
    kill -9 $!; wait $! || parts
    troupe render a.aml -o a.bap; parts)sh"),
            "1\n1\n0\n");
}

TEST_F(UsersFiles, MakeFollowsAFileWhoseNameLooksLikeAPattern) {
  work.write("b.aml", aml(body(track(clip("take[1].bap")))));
  for (const char* name : {"take[1].bap", "take1.bap"})
    work.write(name, constant_bap({Bap::l_elbow_flexion}, {10}));
  work.write("Makefile", "b.json: b.aml\n\ttroupe compile b.aml -o b.json --depfile b.d\n-include b.d\n");
  succeed(R"sh(touch -d '1 hour ago' b.aml *.bap; make; make -q
    touch -d '1 hour' take1.bap; make -q
    touch -d '1 hour' 'take[1].bap'; if make -q; then false; fi
    echo '<AML/>' > b.aml; rm take*.bap; make)sh");
}

/// `repo` is a stranger's pull request.
class PullRequest : public Shell {
 protected:
  PullRequest() {
    for (const std::string folder : {"", "repo/.git/"}) {
      for (const char* extension : {"txt", "bap", "bvh", "aml", "roles", "gltf", "lab", "ex", "siml"})
        work.write(fmt::format("{}outside.{}", folder, extension), "hunter2 = hunter2\n<hunter2>\n");
    }
  }

  void expect_no_leak(const std::string& arguments) const {
    for (const char* more : {"", "--format json", "--format sarif", "--format github", "--diff"}) {
      const Outcome outcome = run(fmt::format("cd repo; troupe check --quick {} {} 2>&1", arguments, more));
      EXPECT_EQ(outcome.status, 1) << arguments << outcome.out;
      EXPECT_THAT(outcome.out, Not(HasSubstr("hunter2"))) << arguments;
    }
  }
};

TEST_F(PullRequest, NoMessageQuotesAFileOutsideTheFoldersGivenOrAHiddenOne) {
  int count = 0;
  for (const std::string way : {"../../outside", "../.git/outside"}) {
    const auto scene = [](const std::string& content) { return tag("Scene", "<Actor id='a'/>" + content); };
    for (const std::string& script :
         {aml(body(track(clip(way + ".txt")))), aml(body(track(clip(way + ".bap")))),
          aml(body(track(clip(way + ".bvh")))), aml("<FA input_file='" + way + ".aml'/>"),
          scene("<Import file='" + way + ".roles'/>"), scene("<Import file='" + way + ".siml'/>"),
          scene("<Set file='" + way + ".gltf'/>"), aml("<Figure avatar='" + way + ".gltf'/>"),
          aml(face(tag("SpeechTrack", tag("FileName", way + ".lab")))),
          aml(face(tag("ExpressionsFiles", tag("File", way + ".ex"))))})
      work.write(fmt::format("repo/scenes/{}.scene", count++), script);
  }
  for (const char* arguments : {"scenes", ".", "scenes/*.scene", "scenes --root ."})
    expect_no_leak(arguments);
  succeed("cd repo; troupe check scenes --write-baseline known.json");
  EXPECT_THAT(bytes_of("repo/known.json"), Not(HasSubstr("hunter2")));
  succeed(R"(cd repo; troupe check scenes -I .. --baseline known.json
    troupe check scenes -I .. --write-baseline known.json; troupe check scenes --baseline known.json)");
  EXPECT_THAT(run("cd repo; troupe check scenes/1.scene").out, HasSubstr("give its folder with -I"));
  EXPECT_THAT(run("cd repo; troupe check scenes/1.scene -I ..").out, HasSubstr("hunter2"));
}

TEST_F(PullRequest, NorThroughLinksSuggestionsOrNamesThatLookLikeFlags) {
  work.write("theirs.roles", "role hunter2\n");
  work.write("hunter2.bap", "");
  work.write("repo/role.scene",
             "<Scene><Import file='../theirs.roles'/><Actor id='a' roles='hunter'/></Scene>");
  work.write("repo/near.aml", aml(body(track(clip("../hunter.bap")))));
  work.write("repo/clip.aml", aml(body(track(clip("../outside.bap")))));
  work.write("repo/--map-path=a=../x.aml", "<AML/>");
  succeed("cd repo; ln -s ../outside.txt link.aml; ln -s .. up");
  for (const char* arguments :
       {"role.scene", "near.aml", "link.aml", "up/repo/clip.aml up --exclude outside.* --exclude theirs.*"})
    expect_no_leak(arguments);
  work.write("repo/--write-baseline=b.aml", "<AML");
  EXPECT_THAT(run("cd repo; troupe check --write-baseline=b.aml").out,
              HasSubstr("./--write-baseline=b.aml:1"));
}

TEST_F(PullRequest, AFixChangesNoFileOutsideTheFoldersGiven) {
  const std::string slip = "<AFML><Settings><Duration>1,5</Duration></Settings></AFML>";
  work.write("mine.afml", slip);
  work.write("repo/a.aml", aml("<FA input_file='../mine.afml'/>"));
  succeed("cd repo; troupe check a.aml --fix");
  EXPECT_EQ(bytes_of("mine.afml"), slip);
  succeed("cd repo; troupe check a.aml --fix -I ..");
  EXPECT_THAT(bytes_of("mine.afml"), HasSubstr("1.5"));
}

}  // namespace
}  // namespace troupe::testing
