#include "builders/java/systems/site.h"

#include <fmt/ranges.h>

#include "base/support/installation.h"
#include "base/support/text.h"

namespace impex::builders::java {
namespace {

constexpr int k_first_with_dynamic_archives = 13;

/// javac's classes, parsed and verified, which halve the cost of a small compile.
Place class_archive(const BuildSite& site) {
  const Digest identity = digest_of(state_of(find_part(k_adapters)).stamp, site.jdk.identity);
  return site.kept() / fmt::format("javac-{:x}.jsa", identity);
}

}  // namespace

void BuildSite::make_folders() const {
  for (const Place& folder : {workspace.scratch(), record(), kept(), workspace.build()}) {
    if (state_of(folder.host).kind != FileState::Kind::directory) {
      reset_directory(folder.host);
    }
  }
}

std::vector<std::string> BuildSite::adapter_command(const std::string& main_class) const {
  std::vector<std::string> words = concat({jdk.java()}, k_short_lived_jvm);
  if (jdk.release < k_first_with_dynamic_archives) {
    words.emplace_back("-Xverify:none");
  } else if (const Place archive = class_archive(*this); fs::exists(archive.host)) {
    words.push_back("-XX:SharedArchiveFile=" + archive.inside.string());
  }
  return concat(std::move(words), {"-cp", find_part(k_adapters), "impex.build." + main_class});
}

std::vector<std::string> BuildSite::with_variables(Environment variables,
                                                   const std::vector<std::string>& command) const {
  variables["IMPEX_RECORD"] = record().inside;
  variables["IMPEX_SOURCE"] = workspace.source().inside;
  std::vector<std::string> words{"env"};
  for (const auto& [name, value] : variables) {
    words.push_back(fmt::format("{}={}", name, value));
  }
  return concat(std::move(words), command);
}

std::string BuildSite::jvm_options_in(const std::string& variable) const {
  const Environment& given = workspace.sandbox().environment();
  return fmt::format("{} {}", fmt::join(k_short_lived_jvm, " "),
                     given.contains(variable) ? given.at(variable) : "");
}

void BuildSite::compile_steps(Fields plan, const std::vector<std::string>& changed) const {
  for (const std::string& path : changed) {
    plan.add("changed", workspace.source().inside / path);
  }
  // What a link leads to may have changed under another name.
  for (const auto& [path, state] : workspace.sources().files()) {
    if (state.kind == FileState::Kind::link) {
      plan.add("changed", workspace.source().inside / path);
    }
  }
  const Place file = record() / "plan";
  write_file_atomically(file.host, plan.text());
  std::vector<std::string> command = concat(adapter_command("Rebuild"), {file.inside});
  // Writing the archive costs what one use of it saves, so it waits for the second build.
  const Place draft = record() / "archive";
  const Slot slot = workspace.take_slot();
  const bool writes_archive = jdk.release >= k_first_with_dynamic_archives &&
                              !fs::exists(class_archive(*this).host) &&
                              fs::exists(record().host / "steps");
  if (writes_archive) {
    command.insert(command.begin() + 1,
                   {"-XX:ArchiveClassesAtExit=" + draft.inside.string(), "-Xlog:cds*=off"});
  }
  if (writes_archive || !workspace.settings().shortcuts) {
    workspace.require(Stage::compile, with_variables({}, command), workspace.project());
  } else {
    // By default, a JVM that stays would come to fill a share of the machine's memory.
    command.insert(command.begin() + 1, "-Xms128m");
    command.emplace_back("--stay");
    workspace.require_of_resident(with_variables({}, command), workspace.project());
  }
  make_folders();
  std::error_code none_was_written;
  fs::rename(draft.host, class_archive(*this).host, none_was_written);
}

}  // namespace impex::builders::java
