#pragma once

#include "core/attribution/findings/view_model.h"

namespace assay::attribution {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

Section credit_section(const ViewModel& view_model);
Section models_section(const ViewModel& view_model);
Section paths_section(const ViewModel& view_model);
Section money_section(const ViewModel& view_model);
Section tests_section(const ViewModel& view_model);
Section parts_section(const ViewModel& view_model);
Section journeys_section(const ViewModel& view_model);

void add_flows(const ViewModel& view_model, Section& section);
void add_what_if(const ViewModel& view_model, Section& section);
void add_funnel(const ViewModel& view_model, Section& section);

/// Each of these is a sentence, or nothing where it does not apply.
std::string youth_in_words(const ViewModel& view_model);
std::string calibration_in_words(const ViewModel& view_model);
std::string assumption_in_words(const ViewModel& view_model, const Budget& budget);
std::string commission_question(const ViewModel& view_model);

std::vector<Action> commission_answers(const ViewModel& view_model);
std::string_view source_in_words(ElasticitySource source);

/// The headline, the summary and the key figures once there is a budget.
void add_money_answer(const ViewModel& view_model, const Budget& budget, Findings& findings);

/// Which pairs of channels convert better or worse together. There must be some.
void add_synergy(const ViewModel& view_model, const ShapleyOutcome& shapley, Section& section);

}  // namespace assay::attribution
