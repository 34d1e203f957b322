/* How a plant grows, withers and ages. */
#include "modules/plants/plant.h"
#include "state/long_reals.h"

#define WIDEST 1e6

#define LENGTH_KEY(name, doc, ...)                                                                 \
  {                                                                                                \
    name, ECO_EXPRESSION, doc, .dimension = ECO_LENGTH, .range = ECO_BETWEEN(1e-6, WIDEST),        \
                               __VA_ARGS__                                                         \
  }

static const eco_statement plant_account[] = {
    {ODD_VARIABLES,
     "$\"radius\"$\tdynamic\tm\tThe radius of its zone of influence.\n"
     "$\"maturity\"$\tdynamic\t–\tIts age as a proportion of its lifespan.\n"
     "$\"standing\"$\tdynamic\t–\tThe proportion of its height that has not been cut, eaten or "
     "trampled.\n"
     "$\"shade\"$\tdynamic\t–\tThe proportion of its zone that it loses to competitors.\n"
     "$\"viability\"$\tdynamic\t–\tIts competitive strength."},
    {ODD_INITIALIZATION,
     "- Unless the placement sets them, $\"radius\" = r_0$, $\"maturity\" = 0$, $\"standing\" = "
     "1$ and $\"shade\" = 0$, and the viability follows from these with $W = 1$ (section 7, "
     "Growth)."},
    {ODD_GROWTH | ODD_GENERAL,
     "A plant has a full radius $R$, a seedling's radius $r_0$, a growth time $T$, a shade "
     "tolerance $K$, a vigour $V$, and a water supply $W$ that is clipped to between 0 and 1. In "
     "each step,\n"
     "$$\"radius\" <- \"radius\" + R*tau/T*max(2*W - 1 - \"shade\"/K, -1)$$\n"
     "$$\"standing\" <- min(\"standing\" + W*tau/T, 1)$$\n"
     "The radius cannot fall below 0, or grow beyond $R$. With a lifespan $L$, the maturity "
     "gains $tau/L$, up to 1. From the new values,\n"
     "$$\"viability\" = V*\"radius\"*((2 - \"maturity\"^2)/2)*((1 + \"standing\")/2)*((1 + "
     "W)/2)$$"},
    {ODD_GROWTH,
     "$R = {radius}$, $r_0 = {seedling?{seedling}|R/5}$, $T = {growth}$, $K = {tolerance}$, $V = "
     "{vigour}$ and $W = {water}${lifespan?; $L = {lifespan}$}."},
    {ODD_DEATHS,
     "The plant dies of *withering* if $\"radius\" < r_0/2$ after its growth{lifespan?, and of "
     "*old age* if $\"maturity\" >= 1$}."},
    {ODD_UPKEEP, "{competition}"},
    {ODD_TERMS,
     "cover(P,Z)\tThe proportion of the ground that is within the radius of a plant, sampled at "
     "90,000 points. Any kinds of plant $P$ and any zone $Z$ that are given restrict it.\n"
     "crown_area(P,Z)\tThe summed area of the plants' zones of influence. Any kinds of plant $P$ "
     "and any zone $Z$ that are given restrict it.\n"
     "diversity(P,Z)\tShannon's index, in natural logarithms, of the summed areas of each kind "
     "of plant.\n"
     "clark_evans(P,Z)\tThe Clark-Evans index: the mean distance to the nearest plant, divided "
     "by that in a random scatter, with no correction for edges."},
    {ODD_EMERGENCE,
     "growth and withering depend on competition, water and any damage{lifespan?\nthe lifespan "
     "{lifespan:basis}}"},
    {ODD_INTERACTION, "competes with the plants whose zones of influence overlap its own"},
    {0},
};

const eco_table eco_plant_table = {
    .name = "plant",
    .account = plant_account,
    .doc = "Makes the species a plant. Its thrift is 2 x `water` - 1, less its `shade` over its "
           "`tolerance`. At a thrift of 1 it grows at full pace, and below 0 it shrinks. "
           "At half a seedling's radius it dies of `withering`. It seeds by `life.breeds`. The "
           "formulas are ours.",
    .source = "Benes and Espinosa, section 2",
    .keys =
        (const eco_key[]){
            LENGTH_KEY("radius", "That of its circle of influence, when full grown.",
                       .required = true),
            LENGTH_KEY("seedling", "That of a new one. The default is a fifth as much.",
                       .default_text = NULL),
            {"growth", ECO_EXPRESSION,
             "The time to grow its whole radius, or to regrow its whole height, at full pace.",
             .required = true, .dimension = ECO_TIME, .range = ECO_AT_LEAST(1e-6)},
            {"lifespan", ECO_EXPRESSION,
             "It dies of `old_age` after this. Use a trait, so that they do not all die together.",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(1e-6)},
            {"vigour", ECO_EXPRESSION, "What its viability is multiplied by.", "1",
             .range = ECO_BETWEEN(0, 1e6)},
            {"tolerance", ECO_EXPRESSION, "The shade at which a watered plant stops growing.",
             "0.5", .range = ECO_AT_LEAST(1e-6)},
            {"water", ECO_EXPRESSION,
             "The share of its need that is met, such as `soil.level / 0.3`. More than 1 counts as "
             "1.",
             .default_text = "1"},
            {0}},
};

const eco_builtin eco_plant_names[] = {
    {"radius", "That of its circle of influence. This and the next four are drives, so acts and "
               "placements can set them."},
    {"maturity", "Its age, as a share of its lifespan."},
    {"standing", "The share of its height that has not been cut, eaten or trampled."},
    {"shade",
     "The share of its circle that it loses to rivals. Overlaps add up, so it can pass 1."},
    {"viability",
     "Its vigour times its radius. Thirst, being cut, and old age can each halve that."},
    {0},
};

bool eco_plant_declare(eco_plan *plan, eco_species *species, const eco_reader *reader,
                       eco_species_info *info) {
  if (!eco_given(reader, "plant")) return true;
  eco_site site = eco_site_of(reader, "plant");
  if (eco_given(reader, "motion"))
    return eco_reject(plan->graph.error, site, "a plant cannot have a `motion`");
  eco_plants *plants = eco_plan_attach(plan, &eco_plant_table, sizeof *plants);
  if (!plants) return false;
  plants->columns[species->index] = species->columns.count;
  plants->colours[species->index] = info->colour;
  species->seldom_sought = true; /* plants are many, and their visitors few and seldom there */
  info->plant = true;
  for (int i = 0; i < ECO_PLANT_COLUMNS; i++) {
    int column = eco_species_add_column(plan, species, eco_plant_names[i].name, ECO_DRIVE, site);
    if (!column) return false;
    species->columns.items[column].least = ECO_ZERO;
    if (i == ECO_RADIUS) species->columns.items[column].most = eco_number(&plan->graph, WIDEST);
    if (i == ECO_MATURITY || i == ECO_STANDING) species->columns.items[column].most = ECO_TRUE;
  }
  return true;
}

static eco_expr half_to_whole(eco_graph *g, eco_expr share) {
  return ex_times(g, ex_add(g, share, ECO_TRUE), 0.5);
}

/* It is guarded, since vigour may be any number. */
static eco_expr viability(eco_graph *g, const eco_expr *form, eco_expr vigour, eco_expr water,
                          eco_site site) {
  eco_expr youth = ex_sub(g, ECO_TRUE, ex_mul(g, form[ECO_MATURITY], form[ECO_MATURITY]));
  eco_expr health =
      ex_mul(g, ex_mul(g, half_to_whole(g, youth), half_to_whole(g, form[ECO_STANDING])),
             half_to_whole(g, water));
  return eco_guarded(g, (eco_guard){ex_mul(g, ex_mul(g, vigour, form[ECO_RADIUS]), health),
                                    "viability", .site = site});
}

static void add_fate(eco_graph *g, eco_species *species, const char *cause, eco_expr when) {
  (void)ECO_APPEND(g->region, species->fates, g->error, (eco_fate){cause, when});
}

bool eco_plant_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     const eco_scope *at_birth) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  int first = eco_plant_column(plan, species->index);
  if (!first) return true;
  if (!eco_reader_enter(&own, reader, "plant")) return false;
  eco_expr growth = eco_read(&own, "growth"), tolerance = eco_read(&own, "tolerance"),
           water = ex_clamp(g, eco_read(&own, "water"), ECO_ZERO, ECO_TRUE);
  own.scope = at_birth;
  eco_expr full = eco_read_steady(&own, "radius", ECO_ABSENT),
           seedling = eco_read_steady(&own, "seedling", ex_times(g, full, 0.2));
  eco_expr lifespan = eco_read_steady(&own, "lifespan", ECO_ABSENT),
           vigour = eco_read_steady(&own, "vigour", ECO_ABSENT);

  eco_expr now[ECO_PLANT_COLUMNS], next[ECO_PLANT_COLUMNS];
  for (int i = 0; i < ECO_PLANT_COLUMNS; i++) now[i] = eco_column_value(g, first + i);
  eco_expr pace = ex_div(g, species->since, growth);
  eco_expr thrift =
      ex_sub(g, ex_sub(g, ex_times(g, water, 2), ECO_TRUE), ex_div(g, now[ECO_SHADE], tolerance));
  eco_expr gain = ex_mul(g, ex_mul(g, full, pace), ex_max(g, thrift, eco_number(g, -1)));
  next[ECO_RADIUS] =
      ex_clamp(g, ex_add(g, now[ECO_RADIUS], gain), ECO_ZERO, ex_max(g, full, now[ECO_RADIUS]));
  next[ECO_MATURITY] =
      lifespan == ECO_ABSENT
          ? now[ECO_MATURITY]
          : ex_min(g, ex_add(g, now[ECO_MATURITY], ex_div(g, species->since, lifespan)), ECO_TRUE);
  next[ECO_STANDING] = ex_min(g, ex_add(g, now[ECO_STANDING], ex_mul(g, pace, water)), ECO_TRUE);
  for (int i = ECO_RADIUS; i <= ECO_STANDING; i++) {
    eco_expr share =
        i == ECO_MATURITY && lifespan != ECO_ABSENT ? ex_div(g, species->since, lifespan) : pace;
    next[i] =
        eco_column_advance(plan, species, first + i, next[i], eco_usual_value(g, species, share));
  }
  species->columns.items[first + ECO_VIABILITY].next =
      viability(g, next, vigour, water, own.record.site);

  const eco_expr starts[] = {seedling, ECO_ZERO, ECO_TRUE, ECO_ZERO,
                             viability(g, now, vigour, ECO_TRUE, own.record.site)};
  for (int i = 0; i < ECO_PLANT_COLUMNS; i++) species->columns.items[first + i].start = starts[i];
  add_fate(g, species, "old_age", ex_at_most(g, ECO_TRUE, now[ECO_MATURITY]));
  add_fate(g, species, "withering", ex_less(g, now[ECO_RADIUS], ex_times(g, seedling, 0.5)));
  return !eco_failed(g->error);
}
