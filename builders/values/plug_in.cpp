// What `clang -fpass-plugin` loads. It stands alone because PassBuilder.h is slow to compile.

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include "builders/values/instrumenter.h"

namespace impex::builders::values {
namespace {

struct ValuePass : llvm::PassInfoMixin<ValuePass> {
  static bool isRequired() { return true; }

  static llvm::PreservedAnalyses run(llvm::Module& module,
                                     llvm::ModuleAnalysisManager& /*analyses*/) {
    instrument(module);
    return llvm::PreservedAnalyses::none();
  }
};

void register_pass(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel /*level*/) {
        passes.addPass(ValuePass());
      });
}

}  // namespace
}  // namespace impex::builders::values

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "impex-values", "1", impex::builders::values::register_pass};
}
