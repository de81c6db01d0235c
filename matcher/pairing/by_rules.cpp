#include <algorithm>

#include <fmt/format.h>

#include "matcher/pairing/candidates.h"
#include "matcher/pairing/shapes.h"
#include "matcher/pairing/steps.h"
#include "matcher/rules/rules.h"

namespace impex::matcher {
namespace {

/// The fate of every old function. Those of subjects come first, in the order of `subjects`.
std::vector<Fate> fates_of(const Pairing& pairing, std::vector<const Subject*>& subjects) {
  std::vector<Fate> fates;
  for (const Subject& old : pairing.before.subjects) {
    if (old.is_function()) {
      subjects.push_back(&old);
      Fate& fate = fates.emplace_back(Fate{header_of(old.member())});
      if (old.partner != nullptr) {
        fate.after = header_of(old.partner->member());
      }
    }
  }
  return fates;
}

/// Functions of other files can only be exceptions, so they matter only if a rule is possible.
void add_untouched(const Pairing& pairing, std::vector<Fate>& fates) {
  const auto changed = [](const Fate& fate) { return fate.after && *fate.after != fate.before; };
  if (std::ranges::count_if(fates, changed) < 2) {
    return;
  }
  for (const auto& [old, now] : pairing.untouched) {
    if (!old->unit->is_declarations()) {
      fates.push_back({header_of(*old), header_of(*now)});
    }
  }
}

/// For each old leftover, the new one whose header is clearly the most similar. Its body has to be
/// alike too, since headers in one class are all rather similar.
std::unordered_map<const Subject*, const Subject*> find_seeds(Pairing& pairing) {
  std::unordered_map<const Subject*, const Subject*> seeds;
  std::unordered_map<const Subject*, double> best;
  for (const Candidate& candidate : find_candidates(pairing)) {
    if (!candidate.old->is_function() || candidate.body < 0.5) {
      continue;
    }
    const double similarity =
        header_similarity(header_of(candidate.old->member()), header_of(candidate.now->member()));
    double& most = best[candidate.old];
    if (similarity >= std::max(most, k_seed_similarity)) {
      seeds[candidate.old] = similarity > most ? candidate.now : nullptr;
      most = similarity;
    }
  }
  std::erase_if(seeds, [](const auto& seed) { return seed.second == nullptr; });
  return seeds;
}

/// Leaves out the return type, which does not tell two functions apart.
Digest key_of(const Header& header) {
  return digest_of(fmt::format("{}\n{}\n{}\n{}\n{}", header.directory, header.namespace_name,
                               header.owner, header.procedure, fmt::join(header.arguments, ", ")));
}

struct Prediction {
  Header header;
  const Rule* rule = nullptr;  ///< The first that had a say.
  unsigned parts = 0;          ///< Those that a rule has changed.
};

std::unordered_map<const Subject*, Prediction> predict(
    const std::vector<Rule>& rules, const std::vector<Fate>& fates,
    const std::vector<const Subject*>& subjects) {
  std::unordered_map<const Subject*, Prediction> predictions;
  for (const Rule& rule : rules) {
    for (const std::vector<std::size_t>* list : {&rule.matches, &rule.open}) {
      for (const std::size_t index : *list) {
        if (!fates[index].is_open) {
          continue;
        }
        Prediction& prediction =
            predictions.try_emplace(subjects[index], Prediction{fates[index].before, &rule})
                .first->second;
        if ((prediction.parts & rule.change.parts()) == 0 && rule.change.apply(prediction.header)) {
          prediction.parts |= rule.change.parts();
        }
      }
    }
  }
  return predictions;
}

}  // namespace

void pair_by_rules(Pairing& pairing) {
  if (!pairing.has_leftover_functions()) {
    return;
  }
  const auto seeds = find_seeds(pairing);
  std::vector<const Subject*> subjects;
  std::vector<Fate> fates = fates_of(pairing, subjects);
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    fates[index].is_open = subjects[index]->partner == nullptr;
    if (const auto seed = seeds.find(subjects[index]); seed != seeds.end()) {
      fates[index].after = header_of(seed->second->member());
    }
  }
  add_untouched(pairing, fates);
  const std::vector<Rule> rules = infer_rules(fates);
  const auto predictions = predict(rules, fates, subjects);
  const Shapes shapes(pairing, true);
  const auto judge = [&](const Subject& old, const Subject& now) -> std::optional<Evidence> {
    const auto prediction = predictions.find(&old);
    if (prediction == predictions.end()) {
      return std::nullopt;
    }
    const Rule& rule = *prediction->second.rule;
    const bool same_body = shapes.shape(old, true) == shapes.shape(now, false);
    return Evidence{
        "by the rule that " + describe({rule.change, rule.scope, {rule.matches.front()}}, fates),
        same_body ? 0.95 : 0.8, same_body};
  };
  const auto header_key = [&](const Subject& subject, bool) {
    const auto prediction = predictions.find(&subject);
    return key_of(prediction == predictions.end() ? header_of(subject.member())
                                                  : prediction->second.header);
  };
  pairing.pair_unique(header_key, judge);
  // A header does not hold the `const` that sets two overloads apart.
  pairing.pair_unique(
      [&](const Subject& subject, bool is_old) {
        return digest_of(std::uint64_t{subject.unit().name.ends_with("const")},
                         header_key(subject, is_old));
      },
      judge);
}

std::vector<std::string> describe_rules(const Pairing& pairing) {
  std::vector<const Subject*> subjects;
  std::vector<Fate> fates = fates_of(pairing, subjects);
  add_untouched(pairing, fates);
  std::vector<std::string> texts;
  for (const Rule& rule : infer_rules(fates)) {
    texts.push_back(describe(rule, fates));
  }
  return texts;
}

}  // namespace impex::matcher
