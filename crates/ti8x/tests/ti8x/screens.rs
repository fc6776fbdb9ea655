//! The home screen, the graph, and the dialogs on them.

use typein_machine::testing::Desk;
use typein_machine::{Model, Stop};
use typein_ti8x::{TI83, TI84CE};

use crate::{assert_fails, number, run_on, variable};

/// One unit to a pixel, with the origin at the top left.
const PIXEL_WINDOW: &str = "AxesOff:0→Xmin:94→Xmax:⁻62→Ymin:0→Ymax\n";

/// Checks the top left corner of the monochrome panel, whose rows have `/` between them.
fn assert_draws(program: &str, wanted: &str) {
    let picture = run_on(&TI83, &format!("{PIXEL_WINDOW}{program}")).machine.picture();
    let row = |(y, row): (usize, &str)| {
        picture.row(y)[..row.len()].iter().map(|&ink| [".", "#"][usize::from(ink)]).collect()
    };
    let drawn: Vec<String> = wanted.split('/').enumerate().map(row).collect();
    assert_eq!(drawn.join("/"), wanted, "{program}");
}

#[test]
fn the_home_screen_scrolls_and_wraps() {
    let desk = run_on(&TI83, "For(K,1,9):Disp K:End:Disp {10,20,30,40,50,60}:Output(8,15,\"ABC\")");
    assert_eq!(desk.screen()[0].trim(), "4");
    assert_eq!(desk.screen()[6..], ["{10 20 30 40 50…", "              AB"]);
    assert_eq!(run_on(&TI84CE, "Output(1,25,\"A⁻¹B\"").screen()[1], "B");
}

#[test]
fn shapes_land_on_their_pixels() {
    assert_draws("Line(0,0,4,⁻2)", "#..../.##../...##");
    assert_draws("Horizontal ⁻1:Vertical 2:Line(0,⁻1,1,⁻1,0)", "..#./..##/..#.");
    assert_draws("Pt-On(1,⁻1,2):Pt-On(5,⁻1,3):Pt-Change(5,⁻1)", "###..#./#.#.#.#/###..#.");
    assert_draws("Circle(2,⁻2,2)", ".###./##.##/#...#/##.##/.###.");
    assert_draws("Text(0,0,\"T \",1)", "......../###...#./.#...##./.#....#./.#....#./.#...###");
    assert_draws("Shade(⁻2,0,0,3,1,2)", "#####/#.#../#####");
    assert_draws("Pxl-On(0,0):StorePic 1:ClrDraw:Pxl-On(0,2):RecallPic 1", "#.#");
    assert_draws("Line(⁻ᴇ99,0,ᴇ99,0)", "###/...");
    assert_fails(&[
        ("Text(58,0,1", "ERR:DOMAIN"),
        ("Horiz:Pxl-On(31,0", "ERR:DOMAIN"),
        ("9→Ymin:9→Ymax:DispGraph", "ERR:WINDOW RANGE"),
    ]);
}

#[test]
fn every_mode_is_graphed() {
    assert_draws("\"⁻X\"→Y₁:\"⁻2+0√(X-3)\"→Y₂:DispGraph", "#..../.#.../..###");
    assert_draws("Param:\"T\"→X₁ᴛ:\"⁻1\"→Y₁ᴛ:2→Tmax:1→Tstep:DispGraph", "..../###./....");
    assert_draws("Polar:\"2\"→r₁:DispGraph", "..#./.##./##..");
    assert_draws("Seq:Dot:\"⁻𝑛\"→u:DispGraph", ".../.#./..#");
    assert_draws("{0,2→L₁:{0,⁻1→L₂:Plot1(Scatter,L₁,L₂,·):DispGraph", "#../..#");
    assert_draws("\"A\"→Y₁:DispGraph:⁻1→A:DispGraph", "../##");
}

#[test]
fn a_changed_setting_wipes_the_drawing() {
    assert_draws("Pxl-On(0,0):AxesOff:94→Xmax:DispGraph", "#");
    assert_draws("Pxl-On(0,0):95→Xmax:DispGraph", ".");
}

#[test]
fn zooms_give_the_usual_windows() {
    for (model, zoom, wanted) in [
        (&TI83, "ZDecimal", "{⁻4.7,3.1}"),
        (&TI84CE, "ZDecimal", "{⁻6.6,4.1}"),
        (&TI83, "ZStandard:ZInteger", "{⁻47,31}"),
        (&TI83, "ZSquare", "{⁻15.16129032,10}"),
        (&TI83, "Degree:ZTrig", "{⁻352.5,4}"),
        (&TI83, "Zoom In:ZoomSto:ZStandard:ZoomRcl", "{⁻2.5,2.5}"),
        (&TI83, "{0,10→L₁:{0,100→L₂:PlotsOn 1:ZoomStat", "{⁻1,117}"),
        (&TI83, "\"X²\"→Y₁:ZoomFit", "{⁻10,100}"),
    ] {
        assert_eq!(variable(&run_on(model, &format!("{zoom}:{{Xmin,Ymax")), "Ans"), wanted, "{zoom}");
    }
}

#[test]
fn the_ce_draws_in_colour_over_a_background() {
    let desk = run_on(&TI84CE, "BackgroundOn YELLOW:Pxl-On(0,0,RED):TextColor(GREEN):Text(9,9,\"HI\"");
    let colour = |x, y| TI84CE.spec().palette[usize::from(desk.machine.picture().pixel(x, y))];
    assert_eq!([colour(27, 52), colour(28, 52)], [[255, 0, 0], [255, 255, 0]]);
    assert_eq!(desk.screen(), ["HI"]);
    assert_eq!(String::from_iter(desk.machine.letters().iter().map(|letter| letter.character)), "HI");
    assert_fails(&[("Pxl-On(0,0,12", "ERR:ARGUMENT"), ("Disp RED", "ERR:SYNTAX")]);
}

#[test]
fn the_split_screens_show_two_things() {
    assert_eq!(run_on(&TI83, "Horiz:Text(0,0,\"UP\"):Disp \"DOWN\"").screen(), ["UP", "DOWN"]);
    assert_eq!(
        run_on(&TI83, "\"1/X\"→Y₁:DispTable").screen()[..4],
        ["X    Y₁", "0    ERR", "1    1", "2    .5"]
    );
}

#[test]
fn input_is_typed_and_edited() {
    let mut desk = Desk::new(&TI83, "Input \"N? \",N:Prompt A,L₁:Input Str1");
    desk.press("-2x{BACKSPACE}sqrt(9{ENTER}{ENTER}13{LEFT}2{ENTER}{2ND}(1,n{ENTER}yes \"sin({ENTER}");
    assert_eq!(desk.run(9.0), Stop::End);
    let values = ["N", "A", "L₁", "Str1"].map(|name| variable(&desk, name));
    assert_eq!(values, ["⁻6", "123", "{1,⁻6}", "\"YES \"sin(\""]);
    assert_eq!(desk.screen()[..3], ["N? -2sqrt(9", "A=?123", "L₁=?{1,N"]);
}

#[test]
fn a_menu_takes_arrows_and_digits() {
    for (keys, chosen) in [("2", "2\n"), ("9{UP}{UP}{ENTER}", "1\n")] {
        let mut desk = Desk::new(&TI83, "Menu(\"T\",\"A\",A,\"B\",L1):Lbl A:Disp 1:Stop:Lbl L1:Disp 2");
        assert_eq!(
            (desk.run(1.0), desk.screen()),
            (Stop::Input, vec!["T".into(), "1:A".into(), "2:B".into()])
        );
        desk.press(keys).run(1.0);
        assert_eq!(desk.output(), format!("T\n1:A\n2:B\n{chosen}"));
    }
}

#[test]
fn a_pause_scrolls_what_does_not_fit() {
    let mut desk = Desk::new(&TI83, "Pause \"ABCDEFGHIJKLMNOPQR\"");
    assert_eq!(desk.press("{RIGHT}{RIGHT}{RIGHT}").run(1.0), Stop::Input);
    assert_eq!(desk.screen(), ["CDEFGHIJKLMNOPQR"]);
}

#[test]
fn the_graph_cursor_gives_a_point() {
    let mut desk = Desk::new(&TI83, "ZDecimal:Input :X→A:\"2X\"→Y₁:Trace");
    assert_eq!(desk.press("{LEFT}{ENTER}{RIGHT}{RIGHT}{ENTER}").run(9.0), Stop::End);
    assert_eq!(["A", "X", "Y"].map(|name| number(&desk, name)), [-0.1, 0.2, 0.4]);
}

/// Runs a program on the small calculator, with a pixel to a unit, and gives what it printed.
fn picking(listing: &str, keys: &str) -> String {
    let mut desk = Desk::new(&TI83, &format!("ZStandard:ZInteger:{listing}"));
    desk.press(keys).run(60.0);
    desk.output().trim_end().replace('\n', "|")
}

#[test]
fn zbox_zooms_to_two_corners() {
    let listing = "ZBox:Disp Xmin,Xmax,Ymin,Ymax";
    assert_eq!(picking(listing, "{UP}{ENTER}{LEFT}{LEFT}{DOWN}{DOWN}{ENTER}"), "⁻2|0|⁻1|1");
    assert_eq!(picking(listing, "{ENTER}{LEFT}{ENTER}"), "ERR:ZOOM");
}

#[test]
fn zbox_shows_the_box_so_far() {
    let mut desk = Desk::new(&TI83, "AxesOff:ZBox");
    desk.press(&format!("{{ENTER}}{}", "{RIGHT}{DOWN}".repeat(9))).run(9.0);
    let picture = desk.machine.picture();
    assert_eq!([(56, 31), (47, 40), (50, 35)].map(|(x, y)| picture.pixel(x, y)), [1, 1, 0]);
}

#[test]
fn manual_fit_stores_the_line_through_two_points() {
    let keys = "{DOWN}{ENTER}{RIGHT}{RIGHT}{UP}{ENTER}";
    assert_eq!(picking("Manual-Fit Y₂:Equ►String(Y₂,Str1):Disp Str1,Y₂(10", keys), "0.5X+⁻1|4");
}

#[test]
fn select_stores_a_stretch_of_a_plot() {
    let listing = "{1,2,3,4,5→L₁:L₁²→L₂:Plot2(Scatter,L₁,L₂):Select(A,L₂):Disp ʟA,L₂";
    assert_eq!(picking(listing, "{LEFT}{ENTER}{RIGHT}{RIGHT}{ENTER}"), "{2 3 4}|{4 9 16}");
    assert_eq!(picking("Select(A,B", ""), "ERR:INVALID");
}
