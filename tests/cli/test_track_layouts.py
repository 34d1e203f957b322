"""Each maker's layout of tracks, with its conventions."""

from support import ROOT
from test_track_doubts import Reading, rows

TRACKERS = ROOT / "tests" / "fixtures" / "trackers"
STEP = 111.195  # metres in a thousandth of a degree of latitude


class Layouts(Reading):
    def found(self, content, *words):
        return {
            own["id"]: (own["samples"], own["missing"], round(own["path"]))
            for own in self.measure(content, *words)["animals"]
        }

    def test_movebank_keeps_only_the_visible_fixes_of_a_deployed_tag(self):
        def row(i):
            sensor, north = (
                ("acceleration", "") if i % 2 else ("gps", 50 + i / 2000 + (i == 8) / 99)
            )
            return f"{i != 8},2020-05-01 {i}:00:00.000,9,{north},{sensor},7,{'Anna' * (i > 3)}"

        content = rows(
            "visible,timestamp,location-long,location-lat,sensor-type,tag-local-identifier,individual-local-identifier",
            row,
        )
        self.assertEqual(self.found(content), {"Anna": (8, 1, round(7 * STEP))})
        both = content + "true,2020-05-02 00:00:00,9,51,argos-doppler-shift,7,Anna\n"
        self.assertIn("--sensor", self.refused(both))
        self.assertEqual(self.found(both, "--sensor=gps"), self.found(content))

    def test_movebank_knows_each_location_sensor(self):
        heading = "timestamp,location_lat,location_long,individual_id,tag_id,sensor_type_id"
        for sensor in (653, 2299894820, 3090218812, 3090218818, 4342918458, "geolocation-api"):
            with self.subTest(sensor):
                content = (
                    f"{heading}\n2020-05-01 01:00:00.000,50,9,1,7,{sensor}\n"
                    "2020-05-01 01:30:00.000,,,1,7,2365683\n"
                    f"2020-05-01 02:00:00.000,50.001,9,1,7,{sensor}\n"
                )
                self.assertEqual(self.found(content), {"1": (2, 0, round(STEP))})
        mixed = f"{heading}\n2020-05-01 01:00,50,9,1,7,3090218812\n2020-05-01 02:00,50,9.1,1,7,3090218818"
        self.assertIn("--sensor 3090218812", self.refused(mixed))

    def test_collars(self):
        def fix(i):
            return f"{50 + i % 10 / 1000 + (i % 10 == 4) / 99},10"

        def status(i, bad, good):
            return bad if i % 10 == 4 else good

        for name, heading, row in (
            (
                "Vectronic",
                "No,CollarID,AnimalID,UTC_Date,UTC_Time,LMT_Date,LMT_Time,ECEF_X [m],ECEF_Y [m],Latitude [°],Longitude [°],FixType",
                lambda i: f"{i},{i // 10},N/A,1/20/2021,{i % 10}:00:00,1/20/2021,{i % 10 + 1}:00:00,1,2,{fix(i)},{status(i, 'No Fix', 'val. GPS-3D')}",
            ),
            (
                "Vectronic",
                "Collar ID,Acq. Time [UTC],Latitude[deg],Longitude[deg],Fix Type",
                lambda i: f"{i // 10},2021-01-20 {i % 10}:00,{fix(i)},{status(i, 'No Fix', '3D')}",
            ),
            (
                "Lotek",
                " Device Name, Device ID, Date & Time [GMT], Date & Time [Local], Latitude, Longitude, Fix Status\n---,---,---",
                lambda i: f"n,{i // 10},{44216 + i % 10 / 24},0,{fix(i)},{status(i, 'No Sats' if i < 10 else 0, '3-D least-squares')}",
            ),
        ):
            with self.subTest(heading):
                content = rows(heading, row)
                self.assertEqual(list(self.found(content).values()), [(10, 1, round(9 * STEP))] * 2)
                self.assertIn(f"read as {name}", self.said(content))
                self.assertIn("interval is 3600 s", self.said(content))

    def test_telonics(self):
        attempts = ["Succeeded", "", "Unresolved QFP", "Resolved QFP"]
        content = rows(
            "Telonics Data Report\nCTN,700123A\n\nAcquisition Time,Acquisition Start Time,GPS Fix Time,GPS Fix Attempt,GPS Latitude,GPS Longitude,GPS UTM Northing,GPS UTM Easting,Predeployment Data",
            lambda i: f"2020.05.01 {i}:00:09,2020.05.01 {i}:00:00,2020.05.01 {i}:00:07,{attempts[i % 4]},{50 + i / 1000},10,1,2,{'Yes' if i < 4 else 'No'}",
        )
        self.assertEqual(self.found(content), {"700123A": (12, 4, round(15 * STEP))})

    def test_each_layout_of_sleap(self):
        def slots(i):
            both = [f"a,0.5,0.9,{i},0,0.9", f"b,0.5,0.9,{2 * i},99,0.9"]
            return f"{i},v.mp4," + ",".join(both[:: 1 if i % 3 else -1])

        slot = "inst{0}.track,inst{0}.track_score,inst{0}.score,inst{0}.lat_size.x,inst{0}.lat_size.y,inst{0}.lat_size.score"
        for heading, row in (
            (f"frame_idx,video_path,{slot.format(0)},{slot.format(1)}", slots),
            (
                "frame_idx,video_path,track,track_score,score,lat_size.x,lat_size.y,lat_size.score,nose.x,nose.y",
                lambda i: f"{i},v,a,1,1,{i},0,1,0,0\n{i},v,b,1,1,{2 * i},99,1,0,0",
            ),
            (
                "frame_idx,node,x,y,track,track_score,instance_score,score",
                lambda i: f"{i},nose,0,0,a,1,1,1\n{i},lat_size,{i},0,a,1,1,1\n{i},lat_size,{2 * i},99,b,1,1,1",
            ),
            (
                "track,frame_idx,instance.score,lat_size.score,lat_size.x,lat_size.y",
                lambda i: f"a,{i},1,1,{i},{7 * (i % 2)}\n"
                + f"a,{i},,,{i},0\n" * (i % 2)
                + f"b,{i},,,{2 * i},99\nb,{i},1,1,5,5",
            ),
        ):
            with self.subTest(heading):
                self.assertEqual(
                    self.found(rows(heading, row), "--point=lat_size", "--min-likelihood=0.5"),
                    {"a": (20, 0, 19), "b": (20, 0, 38)},
                )

    def test_hdf5(self):
        point = ["--point=tail base", "--min-likelihood=0.5"]
        for name, flags, ids in (
            ("deeplabcut.h5", point, ["a", "bé"]),
            ("sleap.analysis.h5", point, ["a", "bé"]),
            ("idtracker.h5", [], ["1", "2"]),
        ):
            with self.subTest(name):
                self.assertEqual(
                    self.found((TRACKERS / name).read_bytes(), *flags),
                    dict(zip(ids, [(20, 0, 95), (20, 1, 18)], strict=True)),
                )
        self.assertAlmostEqual(
            self.each("interval", (TRACKERS / "idtracker.h5").read_bytes())["1"], 0.04
        )

    def test_the_subjects_of_one_ethovision_arena_are_a_group(self):
        found = self.measure((TRACKERS / "ethovision.xlsx").read_bytes())
        self.assertEqual(
            [(own["path"], own["missing"]) for own in found["animals"]], [(19, 1), (38, 1), (19, 1)]
        )
        self.assertEqual(
            {own["id"]: own["animals"] for own in found["groups"]},
            {"Trial 1/Arena 1": 2, "Trial 1/Arena 2": 1},
        )
        self.assertEqual(found["units"], {"length": "cm", "time": "s"})

    def test_a_workbook_has_its_dates(self):
        workbook = (TRACKERS / "dates.xlsx").read_bytes()
        own = self.only(workbook)
        self.assertEqual((own["path"], own["interval"]), (3, 43200))
        self.assertIn("Left: `temperature`, `note`", self.said(workbook))
        self.assertIn("damaged", self.refused(workbook[:2000]))
