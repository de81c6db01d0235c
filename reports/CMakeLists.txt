impex_library(reports
  PUBLIC impex_base
  PRIVATE nlohmann_json::nlohmann_json
  PRECOMPILE <nlohmann/json.hpp>
  SOURCES
    commands/analyses/clones.cpp commands/analyses/invariants.cpp commands/analyses/simions.cpp
    commands/change/deciding_place.cpp commands/change/equivalence.cpp
    commands/change/findings.cpp commands/change/findings_data.cpp
    commands/change/impact_outline.cpp commands/change/impact_tree.cpp commands/change/match.cpp
    commands/change/patch.cpp commands/change/phrases.cpp commands/change/sarif.cpp
    commands/change/test_choice.cpp
    commands/change/value_impact.cpp
    commands/mining/cache.cpp commands/mining/diagnosis.cpp commands/mining/probing.cpp
    commands/queries/evaluation.cpp commands/queries/evaluation_json.cpp commands/queries/matrix.cpp
    commands/queries/prediction.cpp commands/queries/risk.cpp commands/queries/show.cpp
    commands/queries/log.cpp commands/queries/status.cpp
    html/change_data.cpp html/page_data.cpp html/report.cpp
    lsp/addressing.cpp lsp/impact_provider.cpp lsp/past_impacts.cpp lsp/server.cpp
    lsp/text_documents.cpp lsp/transport.cpp
    render/abridger.cpp render/csv.cpp render/document.cpp render/html.cpp render/json.cpp
    render/markdown.cpp render/text.cpp render/uri.cpp render/wording.cpp)

# Adds the constant NAME to `assets`, holding the given files of html/web one after another. This
# is done while configuring, so the header is also there for tools that read an unbuilt tree.
function(embed_web_files name)
  string(APPEND assets "\ninline constexpr std::array ${name} = {\n")
  foreach(file IN LISTS ARGN)
    file(READ "html/web/${file}" content)
    string(APPEND assets "R\"embedded(${content})embedded\",\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "html/web/${file}")
  endforeach()
  set(assets "${assets}};\n" PARENT_SCOPE)
endfunction()

embed_web_files(k_page page.html)
embed_web_files(k_report_body report/body.html)
embed_web_files(k_patch_body patch/body.html)
embed_web_files(k_styles page.css charts.css code.css)
embed_web_files(k_shared_scripts
  shared/dom.js shared/embedded.js shared/navigation.js shared/table.js shared/answers.js
  shared/listing.js shared/findings.js shared/impact_tree.js shared/change.js)
embed_web_files(k_report_scripts
  report/data.js report/evidence.js report/charts.js report/search.js report/overview.js
  report/files.js report/forecast.js report/unit_log.js report/unit.js report/matrix.js
  report/accuracy.js report/timeline.js report/commit.js report/main.js)
embed_web_files(k_patch_scripts patch/main.js)
file(CONFIGURE OUTPUT generated/web_files.h @ONLY CONTENT
  "#pragma once\n#include <array>\nnamespace impex::reports::web {@assets@}\n")
target_include_directories(impex_reports PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
