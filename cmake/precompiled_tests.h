#include <gmock/gmock.h>

#include "precompiled.h"
