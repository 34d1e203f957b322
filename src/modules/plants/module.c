/* Plants that grow and compete, and what visitors do to them. */
#include "model/module.h"

#include "modules/plants/plant.h"

const eco_table eco_plants_additions[] = {
    {.extends = &eco_scenario_table,
     .account = (const eco_statement[]){{ODD_OMITTED, "competition, which each plant tells"}, {0}},
     .keys = (const eco_key[]){{"competition", ECO_RECORD, "How plants compete.",
                                .table = &eco_competition_table},
                               {0}}},
    {.extends = &eco_species_table,
     .keys = (const eco_key[]){{"plant", ECO_RECORD, "How it grows and competes, if it is a plant.",
                                .table = &eco_plant_table},
                               {0}}},
    {.extends = &eco_act_table,
     .parts = (const eco_table *const[]){&eco_cut_part.table, &eco_eat_part.table,
                                         &eco_trample_part.table, NULL}},
    {0},
};

const eco_module eco_plants_module = {
    .declare_species = eco_plant_declare,
    .connect = eco_competition_build,
    .build_species = eco_plant_build,
    .summaries = eco_vegetation_summaries,
    .names = (const eco_name_group[]){{"In a `plant`:", eco_plant_names}, {0}},
};
