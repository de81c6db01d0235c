// The entry point for `clang -fpass-plugin`, kept apart from the pass for the sake of compile time.

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include "builders/mutants/mutator.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "impex-mutants", "1", [](llvm::PassBuilder& builder) {
            builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, auto) {
              passes.addPass(impex::builders::MutationPass());
            });
          }};
}
