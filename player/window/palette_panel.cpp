#include "player/window/palette_panel.h"

#include "player/window/widgets.h"
#include "runtime/base/text.h"

namespace troupe::window {
namespace {

std::string searchable(std::string_view text) {
  std::string plain = lower_case(text);
  std::ranges::replace(plain, '_', ' ');
  return plain;
}

}  // namespace

void PalettePanel::try_on(StagePageState& page_state, const Word& word) const {
  page_state.attempt(
      word.phases ? preview::tried_gesture(page_state.actor, word.name, word.category == "posture", manner_)
                  : preview::tried_expression(page_state.actor, word.name));
}

void PalettePanel::draw_entry(StagePageState& page_state, const Entry& entry) const {
  const Vector2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Vector2 picture(Thumbnail::size.width, Thumbnail::size.height);
  const Vector2 whole = picture + Vector2(0, 18);
  if (ImGui::InvisibleButton((entry.word.category + entry.word.name).c_str(), to_imgui(whole)))
    try_on(page_state, entry.word);
  if (!ImGui::IsItemVisible()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(to_imgui(corner), to_imgui(corner + whole),
                     ImGui::IsItemHovered() ? ink::accent : ink::field);
  list.AddImage(entry.picture.id(), to_imgui(corner), to_imgui(corner + picture));
  const ImVec4 clip(corner.x(), corner.y(), corner.x() + whole.x() - 2, corner.y() + whole.y());
  list.AddText(nullptr, 13, to_imgui(corner + Vector2(3, picture.y() + 2)), ink::text,
               entry.word.name.c_str(), nullptr, 0, &clip);
  hint(entry.word.name + ": " + entry.word.meaning);
}

void PalettePanel::draw(StagePageState& page_state) {
  if (!maker_) maker_.emplace(compiler_);
  for (Thumbnail& thumbnail : maker_->take())
    entries_.emplace_back(Entry{std::move(thumbnail.word)}).picture.show(display_, thumbnail.image);

  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  choose_actor("##actor", page_state);
  ImGui::SameLine();
  const bool takes_first = text_field("##filter", "Search", filter_);
  std::size_t hands = index_of(manner_.hands);
  choice("##hands", hands, hands_names.size(), [](std::size_t i) {
    return std::string(hands_names[i]) + (i == index_of(Hands::both) ? " hands" : " hand");
  });
  manner_.hands = static_cast<Hands>(hands);
  ImGui::SameLine();
  slider("##speed", manner_.speed, 0.5, 2, "speed %.2f");
  ImGui::PopItemWidth();

  ImGui::BeginChild("entries");
  const std::string wanted = searchable(trim(filter_));
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  std::string_view category;
  const Word* best = nullptr;
  for (const Entry& entry : entries_) {
    const Word& word = entry.word;
    if (searchable(word.name + ' ' + word.category + ' ' + word.meaning).find(wanted) == std::string::npos)
      continue;
    if (best == nullptr || searchable(word.name) == wanted) best = &word;
    if (std::exchange(category, word.category) != word.category) {
      heading(word.category + "s");
    } else if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + Thumbnail::size.width <= right) {
      ImGui::SameLine();
    }
    draw_entry(page_state, entry);
  }
  if (best == nullptr && !is_filling()) paragraph("Nothing in the library matches.");
  if (best != nullptr && takes_first) try_on(page_state, *best);
  ImGui::EndChild();
}

}  // namespace troupe::window
