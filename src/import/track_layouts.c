/* The layouts of tracking files. docs/tracks.md lists them. */
#include "base/limits.h"
#include "import/track_rows.h"

#define NO_FIX "are marked as no fix, and count as missing"
/* By name and number. GNSS, ATLAS, Sigfox and the API are known only from others' readers. */
#define LOCATION_SENSORS                                                                           \
  "gps|gnss|argos doppler shift|radio transmitter|bird ring|natural mark|solar geolocator|"        \
  "acoustic telemetry|atlas geolocation|sigfox geolocation|geolocation api|653|82798|673|397|"     \
  "2365682|3886361|1239574236|2299894820|3090218812|3090218818|4342918458|"

/* The first that fits is taken. A time zone in a heading is no part of its name. */
static const eco_track_layout layouts[] = {
    {"Ecotone's tracks.csv", "step,time,species,id,x,y,heading", "time", "id", .native = true},

    /* Its writer: pose_estimation_pytorch/apis/videos.py in github.com/DeepLabCut/DeepLabCut */
    {"DeepLabCut", .signs = "coords,x,y"},

    /* Its writer: sleap_io/io/csv.py in github.com/talmolab/sleap-io */
    {"SLEAP", "frame idx", .id = "track|track name", .corrected = "instance score|score"},

    /* Noldus's help, "Export the raw data"; the position and titles from a real file only */
    {"EthoVision", "recording time|trial time", "recording time|trial time", .point = "center",
     .group_titles = {"experiment", "trial name", "arena name"}},

    /* A real file only: github.com/jepoirrier/EthovisionMissingSamples */
    {"EthoVision 3", .signs = "sample no,time,x,y"},

    /* "Movebank REST API": movebank-api.md in github.com/movebank/movebank-api-doc */
    {"Movebank", "location long,location lat", "timestamp", "individual identifier|individual id",
     "tag identifier|tag id", .undeployed = true, .sensor = "sensor type|sensor type id",
     .rules = {{"sensor type|sensor type id", LOCATION_SENSORS, ECO_LEFT_OUT_UNLESS,
                "are from other sensors, and are left out"},
               {"visible", "false|0", ECO_NO_FIX_IF,
                "are marked as not visible, and count as missing"},
               {"manually marked outlier", "true|1", ECO_NO_FIX_IF,
                "are marked as outliers, and count as missing"}}},

    /* Only other people's readers, and a real file in github.com/Huh/collar */
    {"Vectronic",
     "collar id|id collar,acq time|acquisition time|fix type|ecef x|origin|animal id,latitude",
     "acq time|acquisition time", "animal id", "collar id|id collar",
     .rules = {{"fix type|nav", "no fix|no|none", ECO_NO_FIX_IF, NO_FIX}}},

    /* Only other people's readers, and real files in github.com/Huh/collar */
    {"Lotek", "device id,date time|rec date time,latitude", "date time|rec date time",
     .tag = "device id",
     .rules = {{"fix status", "no sats|no fix|not enough sats|0", ECO_NO_FIX_IF, NO_FIX}}},

    /* Only other people's readers, and a real report in github.com/Huh/collar */
    {"Telonics", "acquisition time,gps latitude", "acquisition time", .id_title = "ctn",
     .rules = {{"gps fix attempt", "", ECO_LEFT_OUT_IF, "are from other sensors, and are left out"},
               {"predeployment data", "yes", ECO_LEFT_OUT_IF,
                "are from before the deployment, and are left out"},
               {"gps fix attempt", "failed|unresolved qfp", ECO_NO_FIX_IF, NO_FIX}}},

    /* A copy of its writer, save_array_to_csv, from gitlab.com/polavieja_lab/idtrackerai */
    {"a wide table, as idtracker.ai writes", .signs = "x1,y1"},
};

static const eco_track_layout plain = {
    "a table of positions",
    .rules = {
        {"visible", "false|0", ECO_NO_FIX_IF, "are marked as not visible, and count as missing"},
        {"fix type|fix status|fix|status", "no fix|no sats|not enough sats|failed|invalid",
         ECO_NO_FIX_IF, NO_FIX}}};

const eco_track_layout *eco_track_layout_of(const eco_heading *heading) {
  for (int i = 0; i < ECO_COUNT_OF(layouts); i++)
    if (eco_heading_has(heading, layouts[i].signs)) return &layouts[i];
  return &plain;
}
