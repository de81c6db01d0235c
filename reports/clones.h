#pragma once

#include <string>

#include "core/clones.h"
#include "reports/document.h"

namespace impex::reports {

/// The sites of each operator, and which were applied. JSON also holds the program.
std::string render_clone_sites(const CloneVariant& variant, Format format);
std::string render_transformed_folder(const TransformedFolder& folder, Format format);
std::string render_clone_verdict(const CloneVerdict& verdict, const std::string& detector,
                                 Format format);
std::string render_clone_evaluation(const CloneEvaluation& evaluation, Format format);
std::string render_clone_training(const CloneTraining& training, Format format);

}  // namespace impex::reports
