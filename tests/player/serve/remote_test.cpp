#include <poll.h>
#include <sys/socket.h>
#include <csignal>
#include <future>

#include "player/serve/listener.h"
#include "player/serve/mirror.h"
#include "tests/player/serve/script_dice.h"

namespace troupe::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view greeting_line = "{\"type\":\"ready\",\"protocol\":1}\n";

/// A stage's `program` stream, fed straight into a mirror.
struct Viewing {
  Viewing(LiveStage& of, const FileSystem& files) : live(of), mirror(files) {}

  Result<> begin() {
    return mirror.take(std::string(greeting_line) +
                       social_reporter.change({{live::Topic::program}}, true, live.stage.now()));
  }

  std::string next_lines() {
    live.play(1);
    return social_reporter.lines_of(live.stage.now(), true);
  }

  LiveStage& live;
  live::SocialReporter social_reporter{live.folder.path()};
  live::Mirror mirror;
};

TEST(Mirror, GivesTheServersPosesThroughInterruptionsAndFolding) {
  const Disk disk;
  const char* wanted = std::getenv("TROUPE_RUNS");
  for (unsigned seed = 1; seed <= (wanted != nullptr ? std::stoul(wanted) : 4); ++seed) {
    LiveStage live;
    ScriptDice dice(seed, live.folder);
    Viewing view(live, disk);
    ASSERT_TRUE(view.begin());
    for (int turn = 0; turn < 60; ++turn) {
      const auto actor = static_cast<std::uint32_t>(dice.below(2));
      const std::string script = dice.script(actor);
      live.send(actor, script, static_cast<Joining>(dice.below(3)));
      std::optional<Performance> seen;
      for (std::size_t frames = 1 + dice.below(60); frames > 0; --frames) {
        ASSERT_TRUE(view.mirror.take(view.next_lines()));
        ASSERT_THAT(view.mirror.take_notices(), ElementsAre());
        if (!seen) seen.emplace(*view.mirror.state().program);
        for (std::size_t each = 0; each < 2; ++each) {
          const Pose pose = seen->pose_at(each, view.mirror.state().time);
          ASSERT_TRUE(pose.body == live.shown[each].back().body && pose.face == live.shown[each].back().face)
              << "seed " << seed << ", turn " << turn << ", actor " << each;
        }
      }
    }
  }
}

TEST(Mirror, LoadsEachFileOnce) {
  const Path assets = source_folder() / "samples/assets";
  LiveStage live(
      fmt::format(R"(<Scene><Prop id="tv" kind="screen" x="3"/><Actor id="ana" avatar="{}"/></Scene>)",
                  (assets / "tin.gltf").string()));
  live.folder.write("elbow.bap", constant_bap({Bap::l_elbow_flexion}, {90}, 2));
  ASSERT_EQ(live.send(0, moves(clip("elbow.bap")), Joining::merge), "");
  const Disk disk;
  Viewing view(live, disk);
  ASSERT_TRUE(view.begin());
  const std::shared_ptr<const Program> first = view.mirror.state().program;
  ASSERT_EQ(live.send(0, makes("nod"), Joining::merge), "");
  ASSERT_TRUE(view.mirror.take(view.next_lines()));
  const std::shared_ptr<const Program> second = view.mirror.state().program;
  ASSERT_NE(first, second);
  EXPECT_EQ(first->library.avatars[{0}].avatar, second->library.avatars[{0}].avatar);
  EXPECT_EQ(first->library.clips[{0}].clip, second->library.clips[{0}].clip);
  EXPECT_EQ(first->scenery, second->scenery);

  const Disk elsewhere({live.folder.path()});
  const Result<> begun = Viewing(live, elsewhere).begin();
  EXPECT_THAT(begun ? "" : begun.error().message,
              ::testing::AllOf(HasSubstr("cannot be shown on this machine"), HasSubstr("tin.gltf")));
}

TEST(Mirror, ASlowViewerIsSentOnlyTheLatestProgram) {
  LiveStage live;
  std::promise<void> stalled;
  std::promise<void> resumed;
  std::string heard;
  {
    live::Outbox outbox(
        [&](std::string_view lines) {
          if (heard.empty()) stalled.set_value(), resumed.get_future().wait();
          return heard.append(lines), true;
        },
        live.compiler.files(), live.compiler.voices(), live.folder.path());
    outbox.subscribe({.topics = {live::Topic::program}, .now = live.stage.now()});
    stalled.get_future().wait();
    for (int change = 0; change < 10; ++change) {
      live.send(0, makes("nod"), Joining::replace);
      live.play(1);
      outbox.show(live.stage.now());
    }
    resumed.set_value();
  }
  EXPECT_EQ(std::ranges::count(heard, '\n'), 2);
  EXPECT_THAT(heard, HasSubstr(R"({"type":"program","frame":9,)"));
}

TEST(Mirror, ReadsTheFuzzersSeedAndRefusesItDamaged) {
  const Disk disk;
  const std::string seed = read_file(source_folder() / "tests/fuzz/seeds/group.served");
  live::Mirror whole(disk);
  ASSERT_TRUE(whole.take(seed));
  EXPECT_TRUE(whole.state().program && whole.state().group);
  for (const auto& [good, bad] : {std::pair(R"("stage":[[0)", R"("stage":[[99)"),
                                  {R"("by":")", R"("by":"x)"},
                                  {R"("bonds")", R"("bands")"},
                                  {R"("tick","frame":)", R"("tick","frame":9e99,"x":)"}}) {
    std::string damaged = seed;
    damaged.replace(damaged.find(good), std::string_view(good).size(), bad);
    EXPECT_FALSE(live::Mirror(disk).take(damaged)) << bad;
  }
}

/// Listens on a free port of this machine, and has a thread deal with its one client.
class OneCaller {
 public:
  explicit OneCaller(std::function<void(int)> deal)
      : thread_([this, deal = std::move(deal)] {
          pollfd waiting{listener_.socket.number(), POLLIN, 0};
          poll(&waiting, 1, -1);
          deal(listener_.accept().number());
        }) {}

  explicit OneCaller(LiveStage& live)
      : OneCaller([&live](int socket) {
          const live::Settings settings{live.folder.path(), live::Clock::manual};
          const std::atomic<bool> stopping = false;
          const auto write = [&](std::string_view lines) { return write_whole(socket, lines); };
          live::Session session(live.stage, settings, write, stopping);
          LineReader reader(socket, live::most_line_bytes);
          while (const std::optional<Result<std::string>> line = reader.next()) ask(session, *line);
        }) {
    std::signal(SIGPIPE, SIG_IGN);
  }

  Result<std::unique_ptr<live::Remote>> connect() const {
    return live::Remote::connect(std::to_string(listener_.port), disk_);
  }

 private:
  Disk disk_;
  live::Listener listener_ = std::move(*live::Listener::open("127.0.0.1", 0));
  std::jthread thread_;
};

/// Shows frames until the viewer has seen something.
bool comes_true(LiveStage& live, const std::function<bool()>& holds) {
  for (int tries = 0; tries < 6000 && !holds(); ++tries) {
    live.play(1);
    std::this_thread::sleep_for(10ms);
  }
  return holds();
}

TEST(Remote, FollowsAndChangesAGroup) {
  using namespace group_command;
  LiveStage live(three_members);
  const OneCaller server(live);
  const std::unique_ptr<live::Remote> remote = std::move(*server.connect());
  ASSERT_NE(remote->state().group, nullptr);
  EXPECT_FALSE(remote->state().has_gathering);
  for (const GroupCommand& command : std::vector<GroupCommand>{
           SetSpeed{0}, SetMode{social::Mode::control}, SetParameter{"Pace", 0.5},
           SetTheory{social::Theory::congruity}, AddMember{{.name = "Di"}}, SetPresence{{2}, false},
           InjectAct{{0}, {{1}}, social::Category::disagree, 0.125}, SetParameter{"Pace", 7}})
    remote->obey(command);
  remote->save_group("now.siml");
  std::vector<std::string> notices;
  ASSERT_TRUE(comes_true(live, [&] {
    std::ranges::move(remote->take_notices(), std::back_inserter(notices));
    return notices.size() == 2 &&
           std::ranges::count(remote->state().group->under_way, 0.125, &social::Act::success) == 1;
  }));
  EXPECT_THAT(notices, ElementsAre("Pace must be from 0 to 1", "the server has saved 'now.siml'"));
  const GroupSnapshot group = *remote->state().group;
  EXPECT_EQ(group.speed, 0);
  EXPECT_EQ(group.mode, social::Mode::control);
  EXPECT_EQ(group.parameters.pace, 0.5);
  EXPECT_TRUE(group.theories[social::Theory::congruity]);
  EXPECT_FALSE(group.members[2].is_present);
  EXPECT_EQ(group.members.at(3).person.name, "Di");
}

TEST(Remote, PerformsAndAdjusts) {
  LiveStage live(with_attitudes);
  const OneCaller server(live);
  const std::unique_ptr<live::Remote> remote = std::move(*server.connect());
  remote->adjust({1}, {remote->state().dials.at(1).at(0).name, -0.5});
  remote->perform({.text = makes("bow"), .actor = Id<Actor>{0}}, Joining::replace);
  EXPECT_TRUE(comes_true(live, [&] {
    const live::RemoteState state = remote->state();
    return state.dials[1][0].value == -0.5 &&
           !std::ranges::all_of(state.program->actors[0].cues, is_automatic);
  }));
  remote->perform({.text = makes("juggle"), .actor = Id<Actor>{0}}, Joining::replace);
  std::vector<std::string> notices;
  EXPECT_TRUE(
      comes_true(live, [&] { return !notices.empty() || !(notices = remote->take_notices()).empty(); }));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("juggle")));
}

TEST(Remote, SaysWhatIsWrongWithTheOtherEnd) {
  const Disk disk;
  const auto fault_in = [](const auto& remote) { return remote ? "" : remote.error().message; };
  EXPECT_THAT(fault_in(live::Remote::connect("window", disk)), HasSubstr("PORT or HOST:PORT"));
  // The test has just stopped listening there.
  const live::Listener closed = std::move(*live::Listener::open("127.0.0.1", 0));
  shutdown(closed.socket.number(), SHUT_RDWR);
  EXPECT_THAT(fault_in(live::Remote::connect(std::to_string(closed.port), disk)),
              HasSubstr("there is no server"));
  const OneCaller stranger([](int socket) { write_whole(socket, "220 hello\r\n"); });
  EXPECT_THAT(fault_in(stranger.connect()), HasSubstr("not a Troupe server"));
}

TEST(Remote, KeepsTheLastStageWhenTheServerGoes) {
  LiveStage live;
  std::promise<void> joined;
  const OneCaller server([&](int socket) {
    live::SocialReporter social_reporter(live.folder.path());
    write_whole(socket, std::string(greeting_line) +
                            social_reporter.change({{live::Topic::program}}, true, live.stage.now()));
    joined.get_future().wait();
  });
  const Result<std::unique_ptr<live::Remote>> remote = server.connect();
  joined.set_value();
  ASSERT_TRUE(remote);
  ASSERT_TRUE(comes_true(live, [&] { return !(*remote)->state().is_connected; }));
  EXPECT_THAT((*remote)->take_notices(), ElementsAre("the server is lost: it has closed the connection"));
  EXPECT_EQ((*remote)->state().program->actors.size(), 2);
}

}  // namespace
}  // namespace troupe::testing
