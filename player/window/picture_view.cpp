#include "player/window/picture_view.h"

namespace troupe::window {
namespace {

constexpr float aspect = static_cast<float>(preview::OwnCameras::shape.width) /
                         static_cast<float>(preview::OwnCameras::shape.height);

Area picture_within(const Area& room) {
  const float height = std::floor(std::min(room.size.y(), room.size.x() / aspect));
  const Vector2 size(std::round(height * aspect), height);
  return {(room.middle() - size / 2).array().floor(), size};
}

/// Draws points of the world over the picture.
struct Tracing {
  std::optional<ImVec2> pixel_of(const Vector3& point) const {
    const std::optional<Vector2> place = lens.place_of(point);
    return place ? std::optional(to_imgui(picture.middle() + picture.size.y() * *place)) : std::nullopt;
  }

  void line(const Vector3& from, const Vector3& to, ImU32 colour, float width) const {
    const std::optional<ImVec2> a = pixel_of(from);
    const std::optional<ImVec2> b = pixel_of(to);
    if (a && b) list.AddLine(*a, *b, colour, width);
  }

  void ring(const Vector2& middle, float radius, ImU32 colour) const {
    constexpr int sides = 32;
    for (int side = 0; side < sides; ++side) {
      const Vector2 rim = middle + turned({0, radius}, 2 * pi * static_cast<float>(side) / sides);
      if (const std::optional<ImVec2> pixel = pixel_of({rim.x(), 0, rim.y()})) list.PathLineTo(*pixel);
    }
    list.PathStroke(colour, ImDrawFlags_Closed, 2);
  }

  Lens lens;
  Area picture;
  ImDrawList& list;
};

ImU32 bone_ink(Joint joint) {
  const std::string_view name = name_of(joint);
  return name.starts_with("l_")   ? IM_COL32(90, 200, 255, 255)
         : name.starts_with("r_") ? IM_COL32(255, 130, 110, 255)
                                  : ink::mark;
}

void draw_skeleton(const Tracing& tracing, const Skeleton& skeleton, const JointFrames& frames) {
  const float metre = tracing.picture.size.y() * tracing.lens.scale_at(frames[Joint::root].position);
  for (const Joint joint : all_joints) {
    if (joint >= Joint::l_eyeball_joint) break;
    const Vector3& centre = frames[joint].position;
    const Joint parent = parent_of(joint);
    const bool is_finger = is_within(parent, Joint::l_wrist) || is_within(parent, Joint::r_wrist);
    const float width = std::clamp(metre * (is_finger ? 0.004F : 0.01F), 1.0F, 5.0F);
    tracing.line(frames[parent].position, centre, bone_ink(joint), width);
    tracing.line(centre, carried_by(skeleton, joint, frames[joint], tip_of(skeleton, joint)), bone_ink(joint),
                 width);
    if (const std::optional<ImVec2> pixel = tracing.pixel_of(centre))
      tracing.list.AddCircleFilled(*pixel, 0.9F * width, ink::text, 8);
  }
}

/// The nearest of those whose trunk or legs are at that place of the picture.
std::optional<Id<Actor>> actor_at(const DrawnFrame& drawn_frame, const Lens& lens, const Vector2& place) {
  constexpr float half_width = 0.25F;
  std::optional<Id<Actor>> found;
  float nearest = HUGE_VALF;
  for (Id<Actor> actor; actor.index < drawn_frame.joints.size(); ++actor.index) {
    for (const Joint joint : {Joint::skullbase, Joint::vt6, Joint::root, Joint::l_knee, Joint::r_knee}) {
      const Vector3& point = drawn_frame.joints[actor.index][joint].position;
      const std::optional<Vector2> seen = lens.place_of(point);
      if (!seen || (*seen - place).norm() > half_width * lens.scale_at(point) ||
          lens.depth_of(point) > nearest)
        continue;
      found = actor;
      nearest = lens.depth_of(point);
    }
  }
  return found;
}

}  // namespace

// A new size needs a new renderer, so the old picture is stretched until the window has stopped changing.
void PictureView::fit(StagePageState& page_state, const Area& picture) {
  constexpr double settling_seconds = 0.25;
  constexpr float most_rows = 1080;
  if (std::exchange(size_, picture.size) != picture.size) resized_at_ = ImGui::GetTime();
  if (page_state.view_settings.size.width > 0 && resized_at_ > ImGui::GetTime() - settling_seconds) return;
  resized_at_.reset();
  const Vector2 size = picture.size * std::min(1.0F, most_rows / picture.size.y());
  page_state.view_settings.size = {static_cast<int>(size.x()), static_cast<int>(size.y())};
}

void PictureView::click(StagePageState& page_state, const DrawnFrame& drawn_frame, const Vector2& place) {
  constexpr float longest_walk = 20;
  const Lens lens(drawn_frame.camera);
  if (const std::optional<Id<Actor>> actor = actor_at(drawn_frame, lens, place)) {
    page_state.actor = *actor;
    return;
  }
  const std::optional<Vector2> goal = page_state.playable().user ? lens.floor_at(place) : std::nullopt;
  if (!goal || (*goal - on_floor(drawn_frame.camera.target)).norm() > longest_walk) return;
  page_state.attempt(preview::Sent{*goal});
  goal_ = {*goal, page_state.now()};
}

void PictureView::draw(StagePageState& page_state, const Area& room) {
  const Area picture = picture_within(room);
  fit(page_state, picture);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const DrawnFrame* drawn_frame = page_state.playback.drawn_frame();
  if (drawn_frame == nullptr) return;
  list.AddImage(texture_.id(), to_imgui(picture.corner), to_imgui(picture.far_corner()), {0, 0}, {1, 1},
                shaded(IM_COL32_WHITE, page_state.view_settings.shows_skeleton ? 0.5F : 1));

  const ImGuiIO& io = ImGui::GetIO();
  const bool is_released = ImGui::InvisibleButton(
      "picture", to_imgui(room.size), ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  const Vector2 move = from_imgui(io.MouseDelta) / picture.size.y();
  if (ImGui::IsItemActivated()) has_dragged_ = false;
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(0) || ImGui::IsMouseDragging(1))) {
    has_dragged_ = true;
    ImGui::IsMouseDown(0) && !io.KeyShift ? page_state.orbit().turn(move) : page_state.orbit().slide(move);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) page_state.orbit().zoom(io.MouseWheel);
  if (is_released && !has_dragged_ && drawn_frame->order.playable->edition == page_state.playable().edition)
    click(page_state, *drawn_frame, (from_imgui(io.MousePos) - picture.middle()) / picture.size.y());

  const Tracing tracing{Lens(drawn_frame->camera), picture, list};
  const preview::Playable& playable = *drawn_frame->order.playable;
  list.PushClipRect(to_imgui(picture.corner), to_imgui(picture.far_corner()), true);
  for (std::size_t actor = 0; page_state.view_settings.shows_skeleton && actor < drawn_frame->joints.size();
       ++actor)
    draw_skeleton(tracing, playable.performance->skeleton(actor), drawn_frame->joints[actor]);
  if (playable.user) {
    const Vector2 feet = on_floor(drawn_frame->joints[playable.user->index][Joint::root].position);
    if (const std::optional<ImVec2> pixel = tracing.pixel_of({feet.x(), 0, feet.y()}))
      tag(list, from_imgui(*pixel) + Vector2(0, 20), "You", ink::mark);
    const float age = goal_ ? short_seconds(page_state.now() - goal_->second) : -1;
    if (age >= 0 && (goal_->first - feet).norm() > 0.4F)
      tracing.ring(goal_->first, 0.25F, faded(ink::mark, 10 - age));
  }
  list.PopClipRect();
}

}  // namespace troupe::window
