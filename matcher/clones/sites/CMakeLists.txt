impex_library(clone_sites PUBLIC impex_syntax
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/StmtCXX.h> <clang/AST/TypeLoc.h> <clang/Basic/SourceManager.h>
             <clang/Lex/Lexer.h>)
