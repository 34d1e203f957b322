/* The layouts of weather files. docs/weather.md lists them. */
#include "base/limits.h"
#include "import/weather_file.h"

#define CLOCKS "time|timestamp|datetime|date and time"

const eco_weather_layout eco_plain_weather = {
    "a table of weather", .time = CLOCKS,
    .columns = {{"temperature|temp|air temperature|air temp|temperature 2m|mean temperature|mean "
                 "temp|tavg|tmean|"
                 "avg temperature|avg temp|average temperature|temperature avg|temperature "
                 "mean|temp avg|temp mean",
                 "C"},
                {"wind speed|wind|wind speed 10m|wspd", "m/s"},
                {"wind from|wind direction|wind dir|wind direction 10m|wdir", "deg"},
                {"rain|rainfall|precipitation|precip|prcp", "mm"},
                {"fog", NULL},
                {"high|tmax|max temp|temp max|max temperature|temperature max", "C"},
                {"low|tmin|min temp|temp min|min temperature|temperature min", "C"}}};

const eco_weather_layout eco_first_release_weather = {
    "Ecotone 0.1.0 did", .time = "time|datetime|timestamp",
    .columns = {{"temperature|temp|air temperature|temperature 2m|tavg", "C"},
                {"wind speed|wind|wind speed 10m|wspd", "m/s"},
                {"wind from|wind direction|wind dir|wind direction 10m|wdir", "deg"},
                {"rain|rainfall|precipitation|precip|prcp", "mm"},
                {"fog", NULL}}};

/* The first that fits is taken. The columns go: temperature, wind speed, wind direction, rain, fog,
 * high and low. */
static const eco_weather_layout layouts[] = {
    /* "Formats & Units", dev.meteostat.net/formats. Its importer keeps the times of DWD's rain. */
    {"Meteostat",
     "wspd,wpgt|tsun|coco|dwpt|rhum|tmin|tmax",
     CLOCKS,
     {{"tavg|temp", "C"},
      {"wspd", "km/h"},
      {"wdir", "deg"},
      {"prcp", "mm"},
      {0},
      {"tmax", "C"},
      {"tmin", "C"}},
     .totals_end = true,
     .in_utc = true},

    {"a table with Meteostat's names", .signs = "wspd", .time = CLOCKS,
     .columns = {[ECO_WIND_SPEED] = {"wspd", NULL}}},

    /* Copied lines of ncei.noaa.gov/data/global-summary-of-the-day/doc/readme.txt */
    {"NOAA's Global Summary of the Day",
     "date,wdsp,mxspd",
     CLOCKS,
     {{"temp", "F"}, {"wdsp", "knots"}, {0}, {"prcp", "in"}, {0}, {"max", "F"}, {"min", "F"}},
     .no_rain_record = 99.99},

    /* Copied lines of ncei.noaa.gov/pub/data/ghcn/daily/readme.txt, which has only the tenths */
    {"NOAA's daily summaries",
     "date,tmax|tmin|tavg|awnd|prcp,station|awnd|prcp,station|awnd|tmax|tmin", CLOCKS,
     .columns = {{"tavg", NULL},
                 {"awnd", NULL},
                 {"awdr", "deg"},
                 {"prcp", NULL},
                 {0},
                 {"tmax", NULL},
                 {"tmin", NULL}}},

    /* Its manual on the hour of rain, as quoted in github.com/open-meteo/open-meteo/issues/1451 */
    {"Open-Meteo",
     "time|date,temperature 2m|temperature 2m max|temperature 2m mean|wind speed 10m|precipitation "
     "sum|rain sum",
     CLOCKS,
     {{"temperature 2m|temperature 2m mean", "C"},
      {"wind speed 10m|wind speed 10m mean", NULL},
      {"wind direction 10m|wind direction 10m dominant", "deg"},
      {"precipitation|rain|precipitation sum|rain sum", "mm"},
      {0},
      {"temperature 2m max", "C"},
      {"temperature 2m min", "C"}},
     .totals_end = true},

    /* "Hourly API", power.larc.nasa.gov/docs/services/api/temporal/hourly; its FAQ, second hand */
    {"NASA POWER", "year,t2m|t2m max|prectotcorr|ws10m|ws2m", CLOCKS,
     .columns = {{"t2m", "C"},
                 {"ws10m|ws2m", "m/s"},
                 {"wd10m|wd2m", "deg"},
                 {"prectotcorr|prectot", NULL},
                 {0},
                 {"t2m max", "C"},
                 {"t2m min", "C"}}},

    /* R1 and UTC: stundenwerte_RR_00684_akt.zip at opendata.dwd.de. The rest: others' readers. */
    {"DWD",
     "stations id,mess datum|mess datum beginn",
     "mess datum|mess datum beginn",
     {{"tt tu|tt 10|tmk|mo tt", "C"},
      {"f|ff|ff 10|fm", "m/s"},
      {"d|dd|dd 10", "deg"},
      {"r1|rws 10|rsk|rs|mo rr", "mm"},
      {0},
      {"txk|mo tx", "C"},
      {"tnk|mo tn", "C"}},
     .totals_end = true,
     .in_utc = true,
     .longitude = &(const double){10}},

    /* Copies of the notes in metoffice.gov.uk/pub/data/weather/uk/climate/stationdata */
    {"the Met Office's station data",
     "yyyy,mm,tmax,tmin",
     CLOCKS,
     {[ECO_RAIN] = {"rain", "mm"}, [ECO_HIGH] = {"tmax", "C"}, {"tmin", "C"}},
     .marks = "*#$|"},

    /* Only other people's readers, one of which tested the hour of rain against the humidity */
    {"Environment Canada",
     "date time,temp flag|mean temp flag|climate id",
     "date time",
     {{"temp|mean temp", "C"},
      {"wind spd", "km/h"},
      {"wind dir", "10s deg"},
      {"precip amount|total precip|total rain", "mm"},
      {0},
      {"max temp|mean max temp", "C"},
      {"min temp|mean min temp", "C"}},
     .totals_end = true},

    /* Only other people's readers of api.weather.gc.ca/collections/climate-hourly */
    {"Environment Canada's GeoMet",
     "climate identifier,date,temp flag",
     "date",
     {{"temp", "C"},
      {"wind speed", "km/h"},
      {"wind direction", "10s deg"},
      {"precip amount", "mm"}},
     .totals_end = true},
};

const eco_weather_layout *eco_weather_layout_of(const eco_heading *heading) {
  for (int i = 0; i < ECO_COUNT_OF(layouts); i++)
    if (eco_heading_has(heading, layouts[i].signs)) return &layouts[i];
  return &eco_plain_weather;
}
