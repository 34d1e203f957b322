/* GDAL, and PROJ through it. It is slow to load and may be absent, so it is opened only when a map
 * is first used, and its C interface is declared here. Every handle is a void pointer. */
#ifndef ECO_HOST_GDAL_H
#define ECO_HOST_GDAL_H

#include "base/memory.h"

#define ECO_GDAL_FUNCTIONS(X)                                                                      \
  X(void, GDALAllRegister, void)                                                                   \
  X(void *, GDALOpenEx, const char *, unsigned, const char *const *, const char *const *,          \
    const char *const *)                                                                           \
  X(void, GDALClose, void *)                                                                       \
  X(void, GDALFlushCache, void *)                                                                  \
  X(void *, GDALGetDriverByName, const char *)                                                     \
  X(void *, GDALCreate, void *, const char *, int, int, int, int, const char *const *)             \
  X(char **, GDALGetMetadata, void *, const char *)                                                \
  X(int, GDALGetRasterCount, void *)                                                               \
  X(int, GDALGetRasterXSize, void *)                                                               \
  X(int, GDALGetRasterYSize, void *)                                                               \
  X(int, GDALGetGeoTransform, void *, double *)                                                    \
  X(int, GDALSetRasterNoDataValue, void *, double)                                                 \
  X(int, GDALSetGeoTransform, void *, double *)                                                    \
  X(void *, GDALGetSpatialRef, void *)                                                             \
  X(int, GDALSetSpatialRef, void *, void *)                                                        \
  X(void *, GDALGetRasterBand, void *, int)                                                        \
  X(int, GDALGetRasterDataType, void *)                                                            \
  X(int, GDALDataTypeIsFloating, int)                                                              \
  X(double, GDALGetRasterScale, void *, int *)                                                     \
  X(double, GDALGetRasterOffset, void *, int *)                                                    \
  X(char **, GDALGetRasterCategoryNames, void *)                                                   \
  X(int, GDALFillRaster, void *, double, double)                                                   \
  X(int, GDALRasterIO, void *, int, int, int, int, int, void *, int, int, int, int, int)           \
  X(int, GDALRasterizeGeometries, void *, int, const int *, int, void *const *, void *, void *,    \
    const double *, const char *const *, void *, void *)                                           \
  X(void *, GDALTranslateOptionsNew, const char *const *, void *)                                  \
  X(void, GDALTranslateOptionsFree, void *)                                                        \
  X(void *, GDALTranslate, const char *, void *, void *, int *)                                    \
  X(void *, GDALWarpAppOptionsNew, const char *const *, void *)                                    \
  X(void, GDALWarpAppOptionsFree, void *)                                                          \
  X(void *, GDALWarp, const char *, void *, int, void **, void *, int *)                           \
  X(void *, GDALVectorTranslateOptionsNew, const char *const *, void *)                            \
  X(void, GDALVectorTranslateOptionsFree, void *)                                                  \
  X(void *, GDALVectorTranslate, const char *, void *, int, void **, void *, int *)                \
  X(int, GDALDatasetGetLayerCount, void *)                                                         \
  X(void *, GDALDatasetGetLayer, void *, int)                                                      \
  X(const char *, OGR_L_GetName, void *)                                                           \
  X(void *, OGR_L_GetSpatialRef, void *)                                                           \
  X(void *, OGR_L_GetLayerDefn, void *)                                                            \
  X(void, OGR_L_ResetReading, void *)                                                              \
  X(void *, OGR_L_GetNextFeature, void *)                                                          \
  X(int, OGR_FD_GetFieldCount, void *)                                                             \
  X(void *, OGR_FD_GetFieldDefn, void *, int)                                                      \
  X(const char *, OGR_Fld_GetNameRef, void *)                                                      \
  X(int, OGR_Fld_GetType, void *)                                                                  \
  X(int, OGR_F_IsFieldSetAndNotNull, void *, int)                                                  \
  X(const char *, OGR_F_GetFieldAsString, void *, int)                                             \
  X(double, OGR_F_GetFieldAsDouble, void *, int)                                                   \
  X(void *, OGR_F_GetGeometryRef, void *)                                                          \
  X(void, OGR_F_Destroy, void *)                                                                   \
  X(void *, OGR_G_CreateGeometry, int)                                                             \
  X(void *, OGR_G_GetLinearGeometry, void *, double, char **)                                      \
  X(void, OGR_G_DestroyGeometry, void *)                                                           \
  X(int, OGR_G_IsEmpty, void *)                                                                    \
  X(int, OGR_G_GetDimension, void *)                                                               \
  X(const char *, OGR_G_GetGeometryName, void *)                                                   \
  X(int, OGR_G_GetGeometryCount, void *)                                                           \
  X(void *, OGR_G_GetGeometryRef, void *, int)                                                     \
  X(int, OGR_G_AddGeometry, void *, void *)                                                        \
  X(int, OGR_G_GetPointCount, void *)                                                              \
  X(double, OGR_G_GetX, void *, int)                                                               \
  X(double, OGR_G_GetY, void *, int)                                                               \
  X(void, OGR_G_GetEnvelope, void *, void *)                                                       \
  X(void, OGR_G_Segmentize, void *, double)                                                        \
  X(int, OGR_G_Transform, void *, void *)                                                          \
  X(void *, OGR_G_UnionCascaded, void *)                                                           \
  X(void *, OSRNewSpatialReference, const char *)                                                  \
  X(void *, OSRClone, void *)                                                                      \
  X(void, OSRDestroySpatialReference, void *)                                                      \
  X(int, OSRSetFromUserInput, void *, const char *)                                                \
  X(void, OSRSetAxisMappingStrategy, void *, int)                                                  \
  X(int, OSRIsSame, void *, void *)                                                                \
  X(int, OSRIsProjected, void *)                                                                   \
  X(int, OSRIsGeographic, void *)                                                                  \
  X(double, OSRGetLinearUnits, void *, char **)                                                    \
  X(const char *, OSRGetAuthorityName, void *, const char *)                                       \
  X(const char *, OSRGetAuthorityCode, void *, const char *)                                       \
  X(int, OSRExportToWktEx, void *, char **, const char *const *)                                   \
  X(void *, OCTNewCoordinateTransformation, void *, void *)                                        \
  X(void, OCTDestroyCoordinateTransformation, void *)                                              \
  X(int, OCTTransform, void *, int, double *, double *, double *)                                  \
  X(int, OCTTransformBounds, void *, double, double, double, double, double *, double *, double *, \
    double *, int)                                                                                 \
  X(void, CPLPushErrorHandler, void (*)(int, int, const char *))                                   \
  X(void, CPLPopErrorHandler, void)                                                                \
  X(void, CPLErrorReset, void)                                                                     \
  X(const char *, CPLGetLastErrorMsg, void)                                                        \
  X(int, CPLGetLastErrorType, void)                                                                \
  X(void, CPLSetThreadLocalConfigOption, const char *, const char *)                               \
  X(void, VSIFree, void *)                                                                         \
  X(char *, VSIGetMemFileBuffer, const char *, uint64_t *, int)

#define ECO_DECLARE_GDAL(result, name, ...) result (*name)(__VA_ARGS__);
typedef struct {
  ECO_GDAL_FUNCTIONS(ECO_DECLARE_GDAL)
} eco_gdal_functions;

extern eco_gdal_functions eco_gdal;

/* The values of GDAL's own constants. */
enum { GDAL_RASTER = 0x02, GDAL_VECTOR = 0x04, GDAL_VERBOSE = 0x40 };
enum { GDAL_READ, GDAL_WRITE, GDAL_FAILURE = 3, GDAL_FLOAT32 = 6, GDAL_MULTIPOLYGON = 6 };
enum { GDAL_WHOLE_FIELD = 0, GDAL_REAL_FIELD = 2, GDAL_LONG_FIELD = 12 };
enum { GDAL_EAST_THEN_NORTH = 0 };

/* A piece of work with GDAL. While it lasts, GDAL prints nothing. */
typedef struct {
  eco_region region;
  eco_error *error;
  const char *file; /* to blame; or NULL */
  ECO_LIST(struct eco_gdal_handle) handles;
} eco_gdal_job;

bool eco_gdal_is_installed(void);

/* End it only if it begins. */
bool eco_gdal_begin(eco_gdal_job *job, const char *file, eco_error *error);
bool eco_gdal_end(eco_gdal_job *job);

/* Waits for work that is done on a thread which can open no socket and start no program. A file
 * such as a VRT can name a server, and the libraries under GDAL's drivers each connect in their own
 * way. */
bool eco_gdal_sealed(void (*work)(void *), void *context, eco_error *error);

/* Returns the handle, which may be NULL, and releases it when the job ends. */
void *eco_gdal_keep(eco_gdal_job *job, void *handle, void (*release)(void *));

/* These return false. The first adds what GDAL last said. */
bool eco_gdal_failed(const eco_gdal_job *job, const char *what);
ECO_PRINTF(2) bool eco_gdal_refuse(const eco_gdal_job *job, const char *format, ...);

/* A command line for one of GDAL's utilities. */
typedef struct {
  const char *words[48];
  int count;
} eco_gdal_options;

void eco_gdal_option(eco_gdal_options *options, const char *flag, const char *value);
void eco_gdal_numbers(eco_gdal_job *job, eco_gdal_options *options, const char *flag,
                      const double *values, int count);

#endif
