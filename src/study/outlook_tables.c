/* The CSV files of a viability report. */
#include "report/tables.h"
#include "study/outlook.h"

static void estimate_fields(eco_writer *out, eco_estimate estimate) {
  const double fields[] = {estimate.value, estimate.low, estimate.high, (double)estimate.count};
  for (int i = 0; i < ECO_COUNT_OF(fields); i++) eco_write_field(out, fields[i]);
}

static void write_milestones(eco_writer *out, const eco_outlook *o) {
  for (int i = 0; i < o->milestone_count; i++) {
    const eco_milestone *own = &o->milestones[i];
    eco_write_csv(out, o->label.text);
    eco_write_field(out, own->time);
    estimate_fields(out, own->extinct);
    for (int j = 0; j < ECO_PERCENTILES; j++) eco_write_field(out, own->alive[j]);
    if (i == o->milestone_count - 1 && o->diversity_kept.count)
      estimate_fields(out, o->diversity_kept);
    else
      eco_write(out, ",,,,");
    eco_write(out, "\n");
  }
}

static void write_cells(eco_writer *out, const eco_outlook *o) {
  for (int row = 0; row < o->shape.rows; row++)
    for (int column = 0; column < o->shape.columns; column++) {
      double share = o->occupied[row * o->shape.columns + column];
      if (share == 0) continue;
      eco_write_csv(out, o->label.text);
      eco_write_field(out, o->width * (column + 0.5) / o->shape.columns);
      eco_write_field(out, o->height * (o->shape.rows - row - 0.5) / o->shape.rows);
      eco_write_field(out, share);
      eco_write(out, "\n");
    }
}

static void write_each(eco_writer *out, const eco_findings *f,
                       void (*write)(eco_writer *, const eco_outlook *)) {
  eco_region region = eco_region_make(NULL);
  eco_outlook *outlook = eco_outlook_create(f, &region);
  for (int64_t i = 0; outlook && i < eco_outlook_count(f->study) && !out->failed; i++) {
    eco_outlook_find(outlook, f, i);
    write(out, outlook);
  }
  eco_region_free(&region);
}

void eco_outlooks_write(eco_writer *out, const eco_findings *findings) {
  eco_write(out, "condition,time,extinct,low,high,runs,alive_5,alive_25,alive_50,alive_75,alive_95,"
                 "diversity_kept,diversity_low,diversity_high,diversity_runs\n");
  write_each(out, findings, write_milestones);
}

void eco_outlook_maps_write(eco_writer *out, const eco_findings *findings) {
  eco_write(out, "condition,x,y,occupied\n");
  write_each(out, findings, write_cells);
}
