/* Which further files a run writes, and what goes into them. */

#include "cli/job.h"
#include "model/model.h"

/* The option's names, which commas part. */
static eco_names names_in(cli_call *call, const char *option, eco_error *error) {
  eco_names names = {0};
  for (const char *at = cli_value(call, option); at;
       at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
    at += strspn(at, " ");
    (void)ECO_APPEND(&call->region, names, error,
                     eco_region_format(&call->region, error, "%.*s", (int)strcspn(at, ", "), at));
  }
  if (names.count && !cli_value(call, "tracks"))
    eco_reject(error, ECO_NOWHERE, "--%s needs --tracks, to say how often", option);
  return names;
}

static bool check_column(const eco_model *model, const eco_track_choice *choice, int nth,
                         eco_error *error) {
  static const char *const own[] = {"step", "species", "date", "map_x", "map_y"};
  const char *name = choice->columns.items[nth];
  bool twice = false;
  for (int i = 0; i < nth; i++) twice |= eco_same(name, choice->columns.items[i]);
  for (int i = 0; i < ECO_COUNT_OF(own); i++) twice |= eco_same(name, own[i]);
  if (twice || nth == ECO_MAX_COLUMNS)
    return eco_reject(
        error, ECO_NOWHERE,
        twice ? "tracks.csv has a column `%.80s` already" : "`%.80s` is one column too many", name);
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < model->plan.species_count; i++)
    for (int j = 0; !choice->left_out[i] && j < model->plan.species[i].columns.count; j++) {
      const eco_column *column = &model->plan.species[i].columns.items[j];
      if (column->role != ECO_TRAIT && column->role != ECO_DRIVE) continue;
      if (eco_same(column->name, name)) return true;
      eco_hint_offer(&hint, column->name);
    }
  return eco_reject(error, ECO_NOWHERE, "no species that is tracked has a trait or drive `%.80s`%s",
                    name, eco_hint_text(&hint));
}

static void check_for_geopackage(const char *name, eco_error *error) {
  for (const char *at = ECO_TRACKS_HEADING ",date,map_x,map_y,fid,geom,wkt,"; *at;
       at = strchr(at, ',') + 1)
    if (eco_same_ignoring_case(eco_path_of("%.*s", (int)strcspn(at, ","), at).text, name))
      eco_reject(error, ECO_NOWHERE, "the GeoPackage has a column `%s` already, in capitals or not",
                 name);
}

static bool read_interval(const cli_call *call, eco_track_choice *choice, eco_error *error) {
  const char *text = cli_value(call, "tracks");
  if (!text || !text[strspn(text, "+-0123456789._eE")])
    return cli_whole(call, "tracks", 1, 1000000000000000, &choice->steps, error);
  return cli_time(call, "tracks", &choice->time, error) &&
         (choice->time > 0 || eco_reject(error, ECO_NOWHERE, "--tracks must be above 0"));
}

bool cli_read_choices(cli_call *call, const eco_model *model, eco_run_choices *choices,
                      eco_error *error) {
  eco_track_choice *tracks = &choices->tracks;
  eco_names species = names_in(call, "track-species", error);
  choices->gis = cli_value(call, "gis");
  memset(tracks->left_out, species.count > 0, sizeof tracks->left_out);
  for (int i = 0; i < species.count && !eco_failed(error); i++) {
    int number = eco_model_find_species(model, species.items[i], error);
    if (number >= 0) tracks->left_out[number] = false;
  }
  tracks->columns = names_in(call, "track-columns", error);
  for (int i = 0; i < tracks->columns.count && !eco_failed(error); i++)
    if (check_column(model, tracks, i, error) && choices->gis)
      check_for_geopackage(tracks->columns.items[i], error);
  return !eco_failed(error) && read_interval(call, tracks, error);
}
