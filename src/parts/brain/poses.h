/* How an agent is drawn while it does something. */
#ifndef ECO_PARTS_BRAIN_POSES_H
#define ECO_PARTS_BRAIN_POSES_H

#include "schema/keys.h"

extern const char *const eco_poses[];
#define ECO_POSE_KEY(doc, default_value)                                                           \
  { "pose", ECO_TEXT, doc, default_value, .prose = true, .choices = eco_poses }

#endif
