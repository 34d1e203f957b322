/* Reads a body's `model`. */
#include "parts/life/body_model.h"

#include "base/text.h"
#include "import/data.h"

#define CLIP(pose, doc, ...)                                                                       \
  {                                                                                                \
    pose, ECO_TEXT, doc, .prose = true, .part = (const char *const[]) { pose, __VA_ARGS__, NULL }  \
  }

static const eco_table clips_table = {
    .name = "clips",
    .doc = "The animation for each pose, by its name in the file. One that is left out is looked "
           "for under the pose's own name, or the others given here, in any case and after any "
           "`|`. A pose with no clip is drawn as `stand`, and `run` as `walk`.",
    .keys =
        (const eco_key[]){CLIP("stand", "While it is still; also `idle`.", "idle"),
                          CLIP("walk", "It keeps pace with the ground; also `walking`.", "walking"),
                          CLIP("run", "At speed; also `running` or `gallop`.", "running", "gallop"),
                          CLIP("graze", "Also `eat` or `eating`.", "eat", "eating"),
                          CLIP("rest", "Also `sleep`.", "sleep"),
                          CLIP("dead", "Its last frame is kept; also `death`.", "death"),
                          {0}},
};

const eco_table eco_body_model_table = {
    .name = "model",
    .doc = "A 3D model of your own, for the lab and for a `.glb` export. It stands on y = 0 and "
           "faces +z, as glTF has it. A bare name stands for `file`.",
    .shorthand = "file",
    .keys =
        (const eco_key[]){
            {"file", ECO_TEXT,
             "A binary glTF (`.glb`), with its textures inside and no compression.",
             .required = true, .prose = true},
            {"clips", ECO_RECORD, "Its animations.", .table = &clips_table, .prose = true},
            {"turn", ECO_NUMBER, "Turns it anticlockwise, if it faces another way.", "0 deg",
             .prose = true, .dimension = ECO_ANGLE},
            {"length", ECO_NUMBER,
             "Its longer side from above, as a multiple of the body's `size`. With no `size`, it "
             "is as large as the file says, in metres.",
             "1", .prose = true, .dimension = ECO_PLAIN, .range = ECO_BETWEEN(1e-3, 1e3)},
            {0}},
};

size_t eco_glb_word(const char *at) {
  size_t word = 0;
  for (int i = 0; i < 4; i++) word |= (size_t)(unsigned char)at[i] << 8 * i;
  return word;
}

static bool check_container(const eco_body_model *model, eco_error *error) {
  enum { LEAST = ECO_GLB_HEADER + ECO_GLB_CHUNK_HEADER };
  if (model->size > ECO_MAX_MODEL_BYTES)
    return eco_reject(error, model->site,
                      "`%.200s` is over the limit of %d MB for a model; make its textures smaller",
                      model->file, ECO_MAX_MODEL_BYTES >> 20);
  if (model->size < LEAST || memcmp(model->bytes, "glTF\2\0\0", 8) != 0)
    return eco_reject(error, model->site, "`%.200s` is not a binary glTF 2.0", model->file);
  return (eco_glb_word(model->bytes + 8) == model->size &&
          eco_glb_word(model->bytes + ECO_GLB_HEADER) <= model->size - LEAST) ||
         eco_reject(error, model->site, "`%.200s` is cut short or damaged; export it again",
                    model->file);
}

const eco_body_model *eco_body_model_read(eco_plan *plan, const eco_reader *body) {
  eco_error *error = plan->graph.error;
  eco_reader own, clips;
  if (!eco_given(body, "model") || !eco_reader_enter(&own, body, "model") ||
      !eco_reader_enter(&clips, &own, "clips"))
    return NULL;
  const eco_node *file = eco_given(&own, "file");
  const char *ending = strrchr(file->text, '.');
  if (!ending || !eco_same_ignoring_case(ending, ".glb"))
    return eco_reject(error, file->site,
                      "a model is one `.glb` file; in Blender, open `%.200s` and export it as "
                      "glTF Binary",
                      file->text),
           NULL;
  eco_data *data = plan->fetch(plan->fetch_context, file, ECO_AS_SAVED);
  eco_body_model *model = ECO_NEW(plan->graph.region, eco_body_model, 1, error);
  if (!data || !model) return NULL;
  data->only_shown = true;
  *model = (eco_body_model){file->text,
                            file->site,
                            data->bytes.data,
                            data->size,
                            .turn = eco_record_number(&own.record, "turn", 0, error),
                            .length = eco_record_number(&own.record, "length", 1, error)};
  for (int i = 0; i < ECO_CLIP_COUNT; i++) {
    const eco_key *key = &clips_table.keys[i];
    model->clips[i] = (eco_clip_choice){key->name, eco_record_text(&clips.record, key->name),
                                        key->part, eco_site_of(&clips, key->name)};
  }
  return !eco_failed(error) && check_container(model, error) ? model : NULL;
}
