/* Pest control: traps and bait, and rodents that live in a building. */
#include "model/module.h"

#include "modules/pest_control/indoors.h"

const eco_table eco_pest_control_additions[] = {
    {.extends = &eco_scenario_table,
     .keys =
         (const eco_key[]){{"devices", ECO_RECORD, "Traps, bait, lures, repellents and treatments.",
                            .holds = ECO_NAMED, .table = &eco_device_table},
                           {"premises", ECO_RECORD,
                            "How much food the building has, and which of its features are in use.",
                            .table = &eco_premises_table},
                           {0}}},
    {.extends = &eco_motion_table,
     .keys =
         (const eco_key[]){
             {"indoors", ECO_RECORD, "Instead of all the other keys: it goes about a building.",
              .alone = true, .table = &eco_indoors_table, .part = &eco_indoors_motion},
             {0}}},
    {0},
};

static bool read_scenario(eco_plan *plan, const eco_reader *scenario) {
  return eco_traces_declare(plan) && eco_devices_build(plan, scenario) &&
         eco_premises_build(plan, scenario);
}

const eco_module eco_pest_control_module = {
    .read = read_scenario,
    .connect = eco_turns_connect,
    .names =
        (const eco_name_group[]){{"In a species that lives `indoors`:", eco_indoors_names},
                                 {"In another species that a device `affects`:", eco_victim_names},
                                 {"With a `building`:", eco_premises_names},
                                 {"With `devices`, in a measure:", eco_device_names},
                                 {0}},
};
