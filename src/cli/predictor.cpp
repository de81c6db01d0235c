#include "cli/predictor.h"

#include <cstring>
#include <type_traits>

namespace impex::cli {

models::Predictor predictor_for(Context& context) {
  // Only the build that wrote a derived value reads it, so its bytes will do.
  static_assert(std::is_trivially_copyable_v<models::FittedWeights>);
  models::FittedWeights weights;
  if (const std::optional<std::string> bytes = context.derived_cache().load("weights")) {
    std::memcpy(&weights, bytes->data(), sizeof weights);
  } else {
    weights = models::fit_weights(context.history());
    context.derived_cache().save("weights",
                                 {reinterpret_cast<const char*>(&weights), sizeof weights});
  }
  return {context.history(), weights};
}

}  // namespace impex::cli
