#include "matcher/simions/missing_symbols.h"

#include <algorithm>
#include <cctype>
#include <cstring>

#include <elf.h>
#include <llvm/Demangle/Demangle.h>

#include "core/error.h"
#include "core/files.h"

namespace impex::simions {
namespace {

template <typename Record>
Record record_at(const std::string& image, std::size_t table, std::size_t index = 0) {
  Record record{};
  const std::size_t offset = table + (index * sizeof record);
  if (offset + sizeof record > image.size()) {
    throw Error("the linker wrote an incomplete library", "check that the disk is not full");
  }
  std::memcpy(&record, image.data() + offset, sizeof record);
  return record;
}

}  // namespace

std::vector<std::string> weaken_missing_symbols(const fs::path& library) {
  std::string image = read_file(library);
  const auto header = record_at<Elf64_Ehdr>(image, 0);
  Elf64_Shdr symbols{};
  Elf64_Shdr versions{};
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    const auto section = record_at<Elf64_Shdr>(image, header.e_shoff, i);
    if (section.sh_type == SHT_DYNSYM) {
      symbols = section;
    } else if (section.sh_type == SHT_GNU_versym) {
      versions = section;
    }
  }
  const auto names = record_at<Elf64_Shdr>(image, header.e_shoff, symbols.sh_link);

  std::vector<std::string> missing;
  for (std::size_t i = 1; i < symbols.sh_size / sizeof(Elf64_Sym); ++i) {
    const auto symbol = record_at<Elf64_Sym>(image, symbols.sh_offset, i);
    // What the linker found in the C and C++ libraries carries their version.
    const bool is_found = symbol.st_shndx != SHN_UNDEF ||
                          (versions.sh_size > 0 &&
                           record_at<Elf64_Half>(image, versions.sh_offset, i) > VER_NDX_GLOBAL);
    if (!is_found && ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL) {
      image[symbols.sh_offset + (i * sizeof symbol) + offsetof(Elf64_Sym, st_info)] =
          static_cast<char>(ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info)));
      missing.emplace_back(&image.at(names.sh_offset + symbol.st_name));
    }
  }
  write_file(library, image);
  return missing;
}

std::string identifier_of(const std::string& symbol) {
  std::string name = llvm::demangle(symbol);
  name.resize(std::min(name.find_first_of("(<["), name.size()));
  if (name.find("operator") != std::string::npos) {
    return "operator";
  }
  const auto start = std::find_if(name.rbegin(), name.rend(), [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '_';
  });
  return {start.base(), name.end()};
}

}  // namespace impex::simions
