#pragma once

#include "runtime/figure/colour.h"

/// The colours that sets share. They are softer than the figure's clothes, so that actors stand out.
namespace troupe::paint {

inline constexpr Colour white{0xf6f1e7};
inline constexpr Colour cream{0xf0dfc0};
inline constexpr Colour oak{0xd2a46f};
inline constexpr Colour walnut{0x8d5c3c};
inline constexpr Colour iron{0x3d434d};
inline constexpr Colour brass{0xd9ae58};
inline constexpr Colour teal{0x3f7c7c};
inline constexpr Colour sage{0x9dbb9c};
inline constexpr Colour leaf{0x5f9a58};
inline constexpr Colour lime{0x86b562};
inline constexpr Colour clay{0xc9785a};
inline constexpr Colour coral{0xde7463};
inline constexpr Colour wine{0x9c4548};
inline constexpr Colour honey{0xecbc5e};
inline constexpr Colour blue{0x6f9cc4};
inline constexpr Colour stone{0xd3cabb};
inline constexpr Colour lamplight{0xffeab8};

}  // namespace troupe::paint
