#include "player/window/window.h"

#include <fmt/core.h>

#include "player/render/context.h"
#include "player/window/group_page.h"
#include "player/window/messages_view.h"
#include "player/window/stage_page.h"

namespace troupe::window {
namespace {

using std::chrono::milliseconds;
using WallClock = std::chrono::steady_clock;

/// Drawing the widgets takes time from the picture, so it is done no more often than they need.
struct Refreshing {
  int frames_after_input = 3;  ///< Widgets take a frame or two to settle.
  Time while_moving = milliseconds(33);
  Time while_playing = milliseconds(100);  ///< Besides each new picture.
  Time at_rest = milliseconds(250);
  Time longest_step = milliseconds(1000);  ///< After a sleep of the machine, all goes on from where it was.
};

constexpr Refreshing refreshing;

enum class WindowPage : std::uint8_t { stage, group };

void print_note(std::string_view text) { fmt::print(stderr, "troupe: {}\n", text); }

class Session {
 public:
  Session(Display& display, SoundOutput* sound, preview::Show& show, const Compiler& compiler,
          const preview::Options& options)
      : display_(display),
        sound_(sound),
        options_(options),
        page_state_(show, sound),
        stage_(page_state_, display, compiler, options),
        group_(show, display) {
    if (sound == nullptr && !options.is_mute) {
      messages_.tell("there is no sound device, so this plays silently");
      print_note("there is no sound device, so this plays silently");
    }
  }

  Result<> run() {
    WallClock::time_point last = WallClock::now();
    Time undrawn{};
    for (int frames_owed = refreshing.frames_after_input;;) {
      const Input input = take_input(milliseconds(frames_owed > 0 ? 1 : is_at_rest() ? 15 : 3));
      if (input.closes) break;
      const WallClock::time_point now = WallClock::now();
      const Time elapsed =
          std::min(from_seconds(std::chrono::duration<double>(now - std::exchange(last, now)).count()),
                   refreshing.longest_step);
      undrawn += elapsed;
      for (const Shortcut& shortcut : input.shortcuts) press(shortcut);
      const Result<bool> has_news = update(elapsed);
      if (!has_news) return has_news.error();
      if (input.has_events) frames_owed = refreshing.frames_after_input;
      const bool is_due = undrawn >= (frames_owed > 0 ? refreshing.while_moving / 2 : interval());
      if (!input.has_events && !*has_news && !is_due) continue;
      draw(std::exchange(undrawn, Time()));
      frames_owed = std::max(frames_owed - 1, 0);
    }
    if (options_.is_verbose && page_state_.playback.drawn_frame() != nullptr)
      print_note(page_state_.playback.report());
    return {};
  }

 private:
  bool is_at_rest() const { return page_ == WindowPage::stage && !page_state_.playback.head.is_playing(); }

  Time interval() const {
    if (page_ == WindowPage::group) return refreshing.while_moving;
    return is_at_rest() ? refreshing.at_rest : refreshing.while_playing;
  }

  void press(const Shortcut& shortcut) {
    if (shortcut.key == SDLK_g && has_group_)
      return turn_to(page_ == WindowPage::stage ? WindowPage::group : WindowPage::stage);
    page_ == WindowPage::stage ? stage_.press(shortcut) : group_.press(shortcut);
  }

  void turn_to(WindowPage page) {
    page_ = page;
    has_chosen_page_ = true;
  }

  Result<bool> update(Time elapsed) {
    page_state_.refresh();
    if (page_state_.state.refusal) return *page_state_.state.refusal;
    std::vector<std::string> notices = std::exchange(page_state_.notices, {});
    std::ranges::move(page_state_.show.take_notices(), std::back_inserter(notices));
    if (const std::optional<Error> failure = sound_ != nullptr ? sound_->take_failure() : std::nullopt)
      notices.push_back("no sound: " + failure->message);
    for (std::string& notice : notices) {
      if (options_.is_verbose) print_note(notice);
      messages_.tell(std::move(notice));
    }
    has_group_ = page_state_.show.group_after(Time()) != nullptr;
    if (!has_group_) page_ = WindowPage::stage;
    if (has_group_ && !has_chosen_page_ && options_.opens_on_group) turn_to(WindowPage::group);
    if (page_ == WindowPage::stage || page_state_.show.is_group_on_stage()) return stage_.update(elapsed);
    return page_state_.playback.update({}, {}, elapsed);
  }

  void draw_bar() {
    ImGui::AlignTextToFramePadding();
    for (const WindowPage page : {WindowPage::stage, WindowPage::group}) {
      if (!has_group_) break;
      if (lit_button(page == WindowPage::stage ? "Stage" : "Group", page == page_, "G", 64)) turn_to(page);
      ImGui::SameLine();
    }
    label(page_state_.show.title());
    ImGui::SameLine(0, 16);
    if (const std::string warnings = tally_of(page_state_.state, Severity::warning); !warnings.empty())
      toggle((warnings + "###warnings").c_str(), messages_.shows_warnings, "Show them");
    if (const std::string errors = tally_of(page_state_.state, Severity::error); !errors.empty()) {
      ImGui::PushStyleColor(ImGuiCol_Text, ink::error);
      if (lit_button((errors + "###errors").c_str(), false, "Hide or show them"))
        messages_.hide_or_show(page_state_.state);
      ImGui::PopStyleColor();
    }
    ImGui::SameLine(ImGui::GetWindowWidth() - panel_width + ImGui::GetStyle().WindowPadding.x);
    page_ == WindowPage::stage ? stage_.draw_switches() : group_.draw_switches();
  }

  void draw(Time elapsed) {
    display_.begin_frame(short_seconds(elapsed));
    Area area{Vector2::Zero(), from_imgui(ImGui::GetIO().DisplaySize)};
    pane("bar", area.cut_top(39), Backing::panel, [&] { draw_bar(); });
    messages_.draw(
        page_state_.state,
        page_ == WindowPage::stage
            ? stage_.draw(area)
            : group_.draw(area, elapsed, page_state_.state.playable ? page_state_.playable().edition : 0));
    display_.end_frame();
    std::string title = page_state_.show.title();
    for (const std::string& part : {page_ == WindowPage::stage ? stage_.status() : group_.status(),
                                    tally_of(page_state_.state, Severity::error), std::string("Troupe")}) {
      if (!part.empty()) title += " - " + part;
    }
    display_.set_title(title);
  }

  Display& display_;
  SoundOutput* sound_;
  const preview::Options& options_;
  StagePageState page_state_;
  StagePage stage_;
  GroupPage group_;
  MessagesView messages_;
  WindowPage page_ = WindowPage::stage;
  bool has_chosen_page_ = false;
  bool has_group_ = false;
};

}  // namespace

Result<> open(const preview::ShowMaker& make_show, const Compiler& compiler,
              const preview::Options& options) {
  if (const ImageSize size = options.picture.size;
      size.width < Display::smallest.width || size.height < Display::smallest.height)
    return usage_error(fmt::format("the window needs a --size of at least {}x{}", Display::smallest.width,
                                   Display::smallest.height));
  GlContext::configure_drivers();
  const Result<std::unique_ptr<Display>> display = Display::open(options.picture.size);
  if (!display) return display.error();
  connect_input();
  const std::unique_ptr<SoundOutput> sound = SoundOutput::open();
  const Result<std::unique_ptr<preview::Show>> show = make_show();
  if (!show) return show.error();
  return Session(**display, sound.get(), **show, compiler, options).run();
}

}  // namespace troupe::window
