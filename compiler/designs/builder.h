#pragma once

#include "compiler/designs/workshop.h"

namespace troupe {

/// Follows the elements of one set or prop, through all the designs that it uses.
class Workshop::Builder {
 public:
  /// What an element takes from those that hold it.
  struct Site {
    const XmlElement* file = nullptr;  ///< The root, which has the local designs.
    std::string_view id;
    Vector3 origin = Vector3::Zero();
    Rotation rotation = Rotation::Identity();
    Colour colour{0xcccccc};
    float glow = 0;
    float gloss = 0;
    std::optional<std::size_t> wall;
    bool swings = false;

    Vector3 point(const Vector3& local) const { return origin + rotation * local; }
    Placement placement() const {
      return {on_floor(origin), heading_of(on_floor(rotation * Vector3::UnitZ()))};
    }
  };

  /// `prop` gets the grip, the hinge and the page. It is null for a set, in which those have no use.
  Builder(Workshop& workshop, Prop* prop) : workshop_(workshop), scope_(workshop.scope_), prop_(prop) {}

  /// Returns the size that the design came to.
  Vector3 add_design(const XmlElement& design, const XmlElement& file, const DesignOrder& order, Site site);

  BuiltSet built;

 private:
  Vector3 size_for(const XmlElement& design, const Vector3& asked);
  void take_options(const XmlElement& design, const DesignOrder& order);
  DesignOrder order_of(const XmlElement& element, const Site& site);
  bool may_go_on(const XmlElement& element);
  void add_children(const XmlElement& parent, const Site& site);
  void add_repeats(const XmlElement& element, const Site& site);
  Site site_of(const XmlElement& element, Site site);
  void add(const XmlElement& element, Site site);
  std::string name_of(const XmlElement& element, const Site& site);

  void add_solid(SolidForm form, const XmlElement& element, const Site& site);
  void add_use(const XmlElement& element, const Site& site);
  void add_prop(const XmlElement& element, const Site& site);
  void add_place(const XmlElement& element, const Site& site);
  void add_obstacle(const XmlElement& element, const Site& site);
  void add_top(const XmlElement& element, const Site& site);
  void add_hinge(const XmlElement& element, Site site);
  void add_grip(const XmlElement& element, const Site& site);
  void add_page(const XmlElement& element, const Site& site);
  void add_lamp(const XmlElement& element, const Site& site);
  void add_light(const XmlElement& element);

  Workshop& workshop_;
  DesignScope& scope_;
  Prop* prop_;
};

}  // namespace troupe
