#pragma once

#include "player/export/framing.h"
#include "player/render/renderer.h"
