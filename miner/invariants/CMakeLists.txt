impex_library(invariants PUBLIC impex_core PRIVATE ZLIB::ZLIB)
