/* A siting's tables: the positions, and the log to fill in, which records.c reads back. */
#include "import/dates.h"
#include "modules/pest_control/host/site_map.h"
#include "modules/pest_control/host/siting.h"

enum { MOST_DAYS = 732, DATES_ACROSS = 11 };

static void write_post(eco_writer *out, const eco_siting *s, int i) {
  eco_post post = s->scheme->all[i];
  eco_writef(out, "%d,%s,%s,%s,", i + 1, eco_kind_numbered(s->model, post.kind)->name,
             eco_rounded(post.at.x, 0.001).text, eco_rounded(post.at.y, 0.001).text);
}

void eco_siting_write_table(eco_writer *out, const eco_siting *s) {
  eco_write(out, "number,device,x,y,used,storey,room,across,up,where\n");
  for (int i = 0; i < s->scheme->count; i++) {
    eco_whereabouts w = eco_whereabouts_of(s->model->plan.layout->building, s->scheme->all[i].at);
    write_post(out, s, i), eco_writef(out, "%s,", eco_rounded(s->scheme->all[i].used, 0.001).text);
    eco_write_csv(out, w.storey), eco_write(out, ","), eco_write_csv(out, w.room);
    eco_writef(out, ",%s,%s,\"%s\"\n", eco_rounded(w.within.x, 0.1).text,
               eco_rounded(w.within.y, 0.1).text, w.walls);
  }
}

bool eco_siting_is_serviced(const eco_siting *s, int kind) {
  const eco_device_kind *own = eco_kind_numbered(s->model, kind);
  return !own->treats || eco_siting_value(s, own->service_cost) > 0;
}

/* Whether a service of that kind falls on this day after the first. */
static bool is_due(const eco_siting *s, int kind, int day) {
  const eco_device_kind *own = eco_kind_numbered(s->model, kind);
  double days = eco_siting_value(s, own->service) / ECO_DAY, most = eco_siting_services(s, kind);
  return eco_siting_is_serviced(s, kind) &&
         fmin(floor(day / days + 1e-9), most) > fmin(floor((day - 1) / days + 1e-9), most);
}

/* Lists the days of the visits, from the one on which all is put down, and says how many. */
static int list_visits(const eco_siting *s, int *days) {
  int count = 0;
  for (int day = 0; day < MOST_DAYS; day++) {
    bool due = !day;
    for (int i = 0; !due && i < s->scheme->count; i++) due = is_due(s, s->scheme->all[i].kind, day);
    if (due) days[count++] = day;
  }
  return count;
}

static eco_digits date_of(const eco_siting *s, int day) {
  return eco_date_text(s->first_date + 1.0 * day * ECO_DAY);
}

void eco_siting_write_log(eco_writer *out, const eco_siting *s) {
  int days[MOST_DAYS], count = list_visits(s, days);
  eco_write(out, "number,device,x,y,room");
  for (int j = 0; j < count; j++) eco_writef(out, ",%.10s", date_of(s, days[j]).text);
  for (int i = 0; i < s->scheme->count; i++) {
    eco_write(out, "\n"), write_post(out, s, i);
    eco_write_csv(out,
                  eco_whereabouts_of(s->model->plan.layout->building, s->scheme->all[i].at).room);
    for (int j = 0; j < count; j++) eco_write(out, j ? "," : ",set");
  }
  eco_write(out, "\n");
}

void eco_siting_write_paper_log(eco_writer *out, const eco_siting *s) {
  int days[MOST_DAYS], count = list_visits(s, days);
  eco_write(out, "<section><h2>Service dates, and the log</h2><p>At each visit, write the number "
                 "caught, or the bait taken, "
                 "since the last. Write 0 for none, and leave a blank only for a device that was "
                 "not checked. Nothing is due in "
                 "a grey box. Copy the figures into <code>log.csv</code>, which <code>ecotone "
                 "catches</code> reads.</p>");
  for (int first = 0; first < count; first += DATES_ACROSS) {
    int end = first + DATES_ACROSS < count ? first + DATES_ACROSS : count;
    eco_write(out, "<table class=\"log\"><thead><tr><th>No.</th><th>Device</th>");
    for (int j = first; j < end; j++)
      eco_writef(out, "<th>%.4s<br>%.5s</th>", date_of(s, days[j]).text,
                 date_of(s, days[j]).text + 5);
    eco_write(out, "</tr></thead>");
    for (int i = 0; i < s->scheme->count; i++) {
      int kind = s->scheme->all[i].kind;
      if (!eco_siting_is_serviced(s, kind)) continue;
      eco_writef(out, "<tr><td>%d</td><td>%s</td>", i + 1, eco_kind_numbered(s->model, kind)->name);
      for (int j = first; j < end; j++)
        eco_write(out, !j                         ? "<td>set</td>"
                       : is_due(s, kind, days[j]) ? "<td></td>"
                                                  : "<td class=\"idle\"></td>");
      eco_write(out, "</tr>");
    }
    eco_write(out, "</table>");
  }
  eco_write(out, "</section>\n");
}
