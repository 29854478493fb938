#include "runtime/speech/utterance.h"
