/* Projects tracks. */
#include "host/track_maps.h"

#include "host/crs.h"

#define DEGREES "EPSG:4326"

static eco_position as_written(const eco_tracks *set, eco_position at) {
  return (eco_position){at.x / set->frame.scale_x, at.y / set->frame.scale_y};
}

static eco_position middle_of(const eco_tracks *set) {
  return as_written(set, eco_envelope_middle(eco_tracks_box(set->tracks.items, set->tracks.count)));
}

static bool move_track(eco_gdal_job *job, const eco_tracks *set, eco_track *track,
                       void *transformation) {
  eco_frame_of_reference origin = {(double)NAN, 0, 1, 1};
  eco_fix fix;
  ECO_EACH_FIX(fix, track) {
    eco_position at = as_written(set, (eco_position){fix.x, fix.y});
    if (!eco_crs_move(transformation, &at))
      return eco_gdal_refuse(job, "a fix of `%.80s` cannot be projected; check --crs", track->id);
    if (isnan(origin.x)) origin.x = at.x, origin.y = at.y;
    float *point = eco_chain_at(&track->points, track->first + at_);
    point[0] = (float)(at.x - origin.x), point[1] = (float)(at.y - origin.y);
  }
  if (!isnan(origin.x)) track->origin = origin;
  return true;
}

static bool move_all(eco_gdal_job *job, eco_tracks *set, void *from, void *to) {
  void *transformation = eco_crs_transformation(job, from, to);
  for (int i = 0; transformation && i < set->tracks.count; i++)
    if (!move_track(job, set, &set->tracks.items[i], transformation)) return false;
  if (transformation) set->frame = (eco_frame_of_reference){0, 0, 1, 1};
  return !eco_failed(job->error);
}

bool eco_tracks_take_crs(eco_tracks *set, const char *crs, eco_error *error) {
  eco_gdal_job job;
  if (!eco_gdal_begin(&job, "--crs", error)) return false;
  void *own = eco_crs_named(&job, crs);
  if (own && set->geographic && !eco_gdal.OSRIsGeographic(own))
    eco_gdal_refuse(&job,
                    "the columns that were taken are longitude and latitude, which --crs is not; "
                    "leave it out, or name other columns with --x and --y");
  if (!eco_failed(error) && eco_crs_is_to_scale(&job, own, middle_of(set)))
    set->crs = crs;
  else if (!eco_failed(error))
    set->geographic = move_all(&job, set, own, eco_crs_named(&job, DEGREES));
  set->length_unit = "m";
  return eco_gdal_end(&job);
}

static void *crs_of(eco_gdal_job *job, const eco_tracks *set) {
  return eco_crs_named(job, set->geographic ? DEGREES : set->crs);
}

bool eco_tracks_project_onto(eco_tracks *set, const char *crs, eco_error *error) {
  eco_gdal_job job;
  if (!eco_gdal_begin(&job, NULL, error)) return false;
  if (move_all(&job, set, crs_of(&job, set), eco_crs_named(&job, crs)))
    set->geographic = false, set->crs = crs;
  return eco_gdal_end(&job);
}

const char *eco_tracks_fit_crs(const eco_tracks *set, const char *wanted, eco_error *error) {
  eco_gdal_job job;
  if (!eco_gdal_begin(&job, NULL, error)) return NULL;
  void *own = crs_of(&job, set), *other = *wanted ? eco_crs_named(&job, wanted) : NULL;
  eco_position there = middle_of(set);
  bool serves = other && eco_crs_move(eco_crs_transformation(&job, own, other), &there) &&
                eco_crs_is_to_scale(&job, other, there);
  const char *found =
      serves ? wanted
      : !set->geographic
          ? set->crs
          : eco_region_format(set->region, error, "%s", eco_crs_about(&job, own, middle_of(set)));
  return eco_gdal_end(&job) ? found : NULL;
}
