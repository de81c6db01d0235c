#include "cli/clones_shared.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/progress.h"
#include "core/text.h"
#include "matcher/clones/learning/agent.h"

namespace impex::cli {

Option models_option(std::string& folder) {
  return {"--models", "DIR", "The folder of the trained detectors", &folder};
}

std::vector<Option> compiler_flag_options(std::vector<std::string>& flags) {
  const auto flag_starting = [&flags](const std::string& prefix) {
    return [&flags, prefix](const std::string& value) { flags.push_back(prefix + value); };
  };
  return {{"-I", "DIR", "Look for headers here", flag_starting("-I")},
          {"-D", "MACRO", "Define a macro", flag_starting("-D")},
          {"--flag", "FLAG", "Any other compiler flag, as in --flag=-std=c11", flag_starting("")}};
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups) {
    options.insert(options.end(), group.begin(), group.end());
  }
  return options;
}

std::vector<Option> CorpusArguments::command_options() {
  return {
      {.names = "DIR",
       .help = "A folder with one folder of solutions for each problem",
       .target = &folder,
       .required = true},
      {"--problems", "N", "Sample this many problems; 0 for all", &problems},
      {"--per-problem", "N", "Sample this many solutions of each; 0 for all", &per_problem},
      {"--seed", "N", "The same seed gives the same result", &seed},
      {.names = "-j,--jobs", .value = "N", .help = "Cores to use", .target = &jobs, .minimum = 1}};
}

clones::Corpus CorpusArguments::load(clones::Encoder& encoder) const {
  clones::Corpus corpus = clones::load_corpus(folder, encoder,
                                              {.problems = static_cast<std::size_t>(problems),
                                               .per_problem = static_cast<std::size_t>(per_problem),
                                               .seed = static_cast<std::uint64_t>(seed),
                                               .jobs = jobs});
  if (!corpus.unparsed.empty()) {
    warn(fmt::format("left out {} that did not parse, such as {}",
                     count_of(corpus.unparsed.size(), "program"), corpus.unparsed.front()));
  }
  return corpus;
}

std::vector<Option> AgentArguments::command_options() {
  return {{.names = "--queries",
           .value = "N",
           .help = "How often drl may ask the detector about one program",
           .target = &queries,
           .minimum = 1},
          {"--episodes", "N", "How often drl practises first; with 0 it picks operators at random",
           &episodes}};
}

clones::AttackOptions AgentArguments::options(const CorpusArguments& corpus) const {
  return {.queries = queries, .seed = static_cast<std::uint64_t>(corpus.seed), .jobs = corpus.jobs};
}

std::shared_ptr<const clones::LearnedDetector> DetectorShelf::open_learned(clones::ModelKind kind) {
  if (!m_learned.contains(kind.name())) {
    m_learned.emplace(kind.name(),
                      clones::open_learned_detector(m_models, kind, m_encoder, m_jobs));
  }
  return m_learned.at(kind.name());
}

std::shared_ptr<const clones::Detector> DetectorShelf::open(const std::string& label) {
  if (const auto kind = clones::ModelKind::named(label)) {
    return open_learned(*kind);
  }
  if (!m_others.contains(label)) {
    m_others.emplace(label, clones::detector_named(label));
  }
  return m_others.at(label);
}

std::shared_ptr<const clones::Detector> DetectorShelf::open(const DetectorChoice& choice) {
  if (choice.name && choice.command) {
    throw UsageError("--detector and --command each name a detector", "give only one of them");
  }
  if (choice.command) {
    return clones::command_detector(*choice.command);
  }
  return open(choice.name.value_or(std::string(clones::k_default_detector)));
}

std::shared_ptr<const clones::LearnedDetector> DetectorShelf::state_reader(
    clones::Programs programs) {
  const clones::ModelKind kind{clones::Architecture::textlstm};
  return fs::exists(kind.file_in(m_models))
             ? open_learned(kind)
             : clones::untrained_state_reader(programs, m_encoder, m_jobs);
}

std::vector<std::string> DetectorShelf::trained(std::string_view detector) const {
  std::vector<std::string> labels;
  for (const clones::ModelKind& kind : clones::ModelKind::all()) {
    if ((detector.empty() || kind.detector() == detector) && fs::exists(kind.file_in(m_models))) {
      labels.push_back(kind.name());
    }
  }
  return labels;
}

std::set<Digest> DetectorShelf::seen() const {
  std::set<Digest> seen;
  for (const auto& [label, detector] : m_learned) {
    if (const auto& [first, its] = *m_learned.begin();
        detector->model().seen != its->model().seen) {
      warn(fmt::format("{} and {} have learned from different programs; those of both are left out",
                       first, label));
    }
    seen.insert(detector->model().seen.begin(), detector->model().seen.end());
  }
  return seen;
}

std::vector<const clones::EncodedFile*> pointers_to(
    const std::vector<clones::EncodedFile>& programs) {
  std::vector<const clones::EncodedFile*> pointers(programs.size());
  std::ranges::transform(programs, pointers.begin(), [](const auto& program) { return &program; });
  return pointers;
}

}  // namespace impex::cli
