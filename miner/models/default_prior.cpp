#include "miner/models/combined.h"

namespace impex::models {

Prior default_prior(bool /*has_edits*/) {
  Prior prior;
  prior.weights.omens = {-3, 1, 1, 0, 2, 1, 2, 0.5, 0.5};
  prior.weights.signals = {-6, 4,   0.5, 0.5, 2,   0, 3, 1.5, 0.5, 3,
                           1,  0.5, 1,   1,   0.5, 1, 1, 0,   1,   -2};
  prior.precisions.omens.values.fill(2);
  prior.precisions.signals.values.fill(10);
  return prior;
}

}  // namespace impex::models
