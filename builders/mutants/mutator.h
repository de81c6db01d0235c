#pragma once

#include <llvm/IR/PassManager.h>

// For the sources of this folder only.

namespace impex::builders {

/// Compiles every mutant into the code, each behind a switch of its own. It runs after Clang has
/// placed its coverage counters and leaves them alone, so with all switches off they count as ever.
/// It takes the mutants' places from the line tables, and then drops those.
struct MutationPass : llvm::PassInfoMixin<MutationPass> {
  static bool isRequired() { return true; }

  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

}  // namespace impex::builders
