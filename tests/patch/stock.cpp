#include "tests/patch/stock.h"

#include <stdexcept>

namespace impex::testing {
namespace {

constexpr const char* k_stock_source = R"(#include "shop.h"

int minimum(void) { return 2; }

int grace(void) { return 0; }

int check(int left) {
  if (left + grace() < minimum()) {
    warn(left);
  }
  return left;
}

int unused(void) { return 1; }
)";

constexpr const char* k_log_source = R"(#include "shop.h"

static int warnings;

void warn(int left) {
  warnings += left;
}
)";

constexpr const char* k_stock_makefile = R"(OBJECTS = stock.o log.o price.o
all: tests/stock tests/price
tests/%: tests/%.o $(OBJECTS)
	$(CC) -o $@ $^
$(OBJECTS): shop.h
.SECONDARY:
check: all
	tests/stock
	tests/price
)";

constexpr const char* k_stock_cmake = R"(cmake_minimum_required(VERSION 3.20)
project(stock C)
enable_testing()
add_library(shop stock.c log.c price.c)
foreach(name stock price)
  add_executable(${name} tests/${name}.c)
  target_link_libraries(${name} shop)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
)";

}  // namespace

Stock::Stock(Build build) {
  write(build == Build::make ? Files{{"Makefile", k_stock_makefile}}
                             : Files{{"CMakeLists.txt", k_stock_cmake}});
  commit("Start", {{".gitignore", "*.tmp\n"},
                   {"shop.h", "#define TAX 1\nvoid warn(int);\nint check(int);\nint price(int);\n"},
                   {"stock.c", k_stock_source},
                   {"log.c", k_log_source},
                   {"price.c", "#include \"shop.h\"\n\nint price(int net) { return net + TAX; }\n"},
                   {"tests/stock.c",
                    "#include \"../shop.h\"\nint main(void) { return check(3) + check(4) + "
                    "check(5) != 12; }\n"},
                   {"tests/price.c",
                    "#include \"../shop.h\"\nint main(void) { return price(9) != 10; }\n"}});
}

nlohmann::json impact_on(const nlohmann::json& report, const std::string& unit) {
  for (const nlohmann::json& impact : report.at("impacted")) {
    if (impact.at("unit") == unit) {
      return impact;
    }
  }
  throw std::runtime_error(unit + " is not impacted in " + report.dump(1));
}

std::vector<std::string> selected_in(const nlohmann::json& choice) {
  std::vector<std::string> names;
  for (const nlohmann::json& test : choice.at("tests")) {
    names.push_back(test.at("name"));
  }
  return names;
}

}  // namespace impex::testing
