#pragma once

namespace llvm {
class Module;
}

namespace impex::builders::values {

/// Makes each of the project's functions call the run-time library on entry and on return, and then
/// drops the debug information that told their variables. The module must not be optimised yet.
void instrument(llvm::Module& module);

}  // namespace impex::builders::values
