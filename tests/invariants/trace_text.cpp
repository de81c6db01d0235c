#include "tests/invariants/trace_text.h"

#include <fmt/format.h>

#include "analyses/invariants/trace/trace_reader.h"

namespace impex::invariants {

InvariantTexts invariants_in(const std::string& trace, Notation notation) {
  Declarations declarations;
  Engine engine(declarations);
  TraceReader(declarations, std::bind_front(&Engine::add, &engine))
      .read("t.dtrace", bytes_of(trace));
  InvariantTexts texts;
  for (const PointInvariants& point : engine.report(notation).points) {
    std::vector<std::string>& list = texts[point.name];
    for (const Invariant& invariant : point.invariants) {
      list.push_back(invariant.text);
    }
  }
  return texts;
}

std::string declaration_text(const std::string& point, const std::vector<std::string>& variables) {
  std::string text = "ppt " + point + "\n";
  for (const std::string& variable : variables) {
    const std::size_t blank = variable.find(' ');
    text += fmt::format("variable {}\n  rep-type {}\n", variable.substr(blank + 1),
                        variable.substr(0, blank));
  }
  return text + "\n";
}

std::string sample_text(const std::string& point,
                        const std::vector<std::pair<std::string, std::string>>& values) {
  std::string text = point + "\n";
  for (const auto& [name, value] : values) {
    text += fmt::format("{}\n{}\n1\n", name, value);
  }
  return text + "\n";
}

}  // namespace impex::invariants
