package instrument

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pleat/cd"
)

func read(t testing.TB, text string) cd.Measurement {
	t.Helper()
	m, err := Read(strings.NewReader(text), "f")
	if err != nil {
		t.Fatalf("%v, in\n%.400s", err, text)
	}
	return m
}

// describe puts a measurement on one line. A scan is its count of points, then
// the first and the last as x:signal, with /voltage if there is one.
func describe(m cd.Measurement) string {
	text := fmt.Sprint(m.Axis, " ", m.Unit)
	if m.Conditions != nil {
		text += fmt.Sprint(" ", m.Variable, m.Conditions)
	}
	for _, sample := range m.Samples {
		text += fmt.Sprintf(" %q", sample.Name)
		for _, s := range sample.Scans {
			last := len(s.X) - 1
			text += fmt.Sprintf(" %d(%g:%g %g:%g", len(s.X), s.X[0], s.Signal[0], s.X[last], s.Signal[last])
			if s.Voltage != nil {
				text += fmt.Sprintf("/%g", s.Voltage[last])
			}
			text += ")"
		}
	}
	return text
}

const (
	jascoHead     = "TITLE\tx\nXUNITS\tNANOMETERS\nYUNITS\tCD [mdeg]\nY2UNITS\tHT [V]\nNPOINTS\t9\nXYDATA\n"
	chirascanHead = "ProDataCSV\n\nRemarks:\n#Sample2: mutant\n#Temperature: 21.5 C\nAvailable Dimensions:,2\nData:\n\n"
	avivNames     = " X  CD_Signal  CD_Error  CD_Dynode  Jacket_Temp.\n"
)

func avivScan(signal, celsius float64) string {
	return strings.ReplaceAll("$MDCNAME:Scan_#1\n$MDCDATA:1:14\n"+avivNames+"222 @\n221 @\n220 @\n", "@", fmt.Sprint(signal, " 0.1 300 ", celsius))
}

// exports are made up, in each instrument's layout.
var exports = []struct{ name, text, want string }{
	{"JASCO text", jascoHead + "222,0\t-1,5\t300\n221,5\t-2\t301\n221,0\t-3,25\t302\n\n##### Extended Information\n[Comments]\n1\t2\t3\n  Temperature\t35,01 C\n",
		`wavelength mdeg temperature[35.01] "" 3(222:-1.5 221:-3.25/302)`},
	{"JASCO text", "XUNITS,NANOMETERS\nYUNITS,HT[V]\nY2UNITS,CD\nXYDATA\n222,300,-1.5\n221,301,-2\n220,302,-3\n",
		`wavelength mdeg "" 3(222:-1.5 220:-3/302)`},
	{"JASCO text", strings.ReplaceAll(jascoHead, "\t", ",") + "Channel 1,,\n,4.9,15\n222,-1,-4\n221,-2,-5\n220,-3,-6\n,,\nChannel 2,,\n,4.9,15\n222,301,304\n221,302,305\n220,303,306\n",
		`wavelength mdeg [4.9 15] "4.9" 3(222:-1 220:-3/303) "15" 3(222:-4 220:-6/306)`},
	{"JASCO text", "XUNITS\tNANOMETERS\nYUNITS\tCD [mdeg]\nXYDATA\n\t20\t30\n222\t-1\t-4\n221\t-2\t-5\n220\t-3\t-6\n",
		`wavelength mdeg [20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"JASCO text", strings.Replace(jascoHead, "NANOMETERS", "Temperature [C]", 1) + "20\t-9\t300\n40\t-8\t300\n39.9\t-8\t300\n60\t-3\t300\n80\t-2\t300\n70\t-2\t300\n50\t-3\t300\n30\t-4\t300\n20\t-5\t301\n",
		`temperature mdeg "heating" 5(20:-9 80:-2/300) "cooling" 4(70:-2 20:-5/301)`},
	{"Chirascan", chirascanHead + "Wavelength,\nCircularDichroism\n222,-1\n221,-2\n220,-3\n\nWavelength,\nHV\n222,301\n221,302\n220,303\n\nWavelength,\nVoltage\n222,8\n221,8\n220,8\n\nHistory: \n1,2\n",
		`wavelength mdeg temperature[21.5] "" 3(222:-1 220:-3/303)`},
	{"Chirascan", chirascanHead + "Absorbance\nWavelength,Repeat\n,0,1,\n222,.1,.1\n221,.1,.1\n220,.1,.1\nCircularDichroism\nWavelength,Repeat\n,0,1,\n222,-1,-4\n221,-2,-5\n220,-3,-6\n",
		`wavelength mdeg temperature[21.5] "" 3(222:-1 220:-3) 3(222:-4 220:-6)`},
	{"Chirascan", chirascanHead + "CircularDichroism\nRepeat:,0\nWavelength,Temperature\nWL,20,90,20,\n222,-9,-1,-5\n221,-9,-1,-5\n220,-9,-1,-5\nRepeat:,1\nWavelength,Temperature\nWL,20,90,20,\n222,-8,-2,-4\n221,-8,-2,-4\n220,-8,-2,-4\n",
		`wavelength mdeg temperature[20 90 20] "20" 3(222:-9 220:-9) 3(222:-8 220:-8) "90" 3(222:-1 220:-1) 3(222:-2 220:-2) "20 #2" 3(222:-5 220:-5) 3(222:-4 220:-4)`},
	{"Chirascan", chirascanHead + "CircularDichroism\nWavelength:,222\nCell:,1\nTemperature,Repeat\n,0,\n20,-9\n50,-5\n80,-1\nWavelength:,222\nCell:,2\nTemperature,Repeat\n,0,\n20,-8\n50,-4\n80,-2\n",
		`temperature mdeg "cell 1" 3(20:-9 80:-1) "cell 2 mutant" 3(20:-8 80:-2)`},
	{"Chirascan", chirascanHead + "CircularDichroism\nTemperature,Wavelength\n,222,221,220,\n20,-1,-2,-3\n30,-4,-5,-6\n",
		`wavelength mdeg temperature[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"Aviv", "$SUMMARY\nExperiment Type : Wavelength\n$DATA\n" + avivScan(-1, 20) + avivScan(-2, 20.2) + "$ENDDATA\n$CONFIGURATION\n1 2\n2 3\n3 4\n",
		`wavelength mdeg temperature[20] "" 3(222:-1 220:-1/300) 3(222:-2 220:-2/300)`},
	{"Aviv", "$SUMMARY\nExperiment Type : Wavelength\n$DATA\n" + avivScan(-1, 20) + avivScan(-2, 60),
		`wavelength mdeg temperature[20 60] "20" 3(222:-1 220:-1/300) "60" 3(222:-2 220:-2/300)`},
	{"Aviv", "$SUMMARY\nExperiment Type : Titration\n$DATA\n$MDCDATA:1\n X  CD_Signal\n0 -9\n2 -5\n4 -1\n", `denaturant mdeg "" 3(0:-9 4:-1)`},
	{"Aviv 60DS", "data_name a\n_n_points 3\nx_unit nanometers\ny_unit millidegrees\n_temperature_ 25.0 C\n_data_\n222.00 -1.5\n221.00 -2\n220.00 -3\n_data_end_\n",
		`wavelength mdeg temperature[25] "" 3(222:-1.5 220:-3)`},
	{"BioLogic", "\"BIO-KINE MULTI-Y ASCII FILE\"\n\"_UNITX\"\t\"nm\"\n\"_UNITY1\"\t\"AU\"\n\"_UNITY2\"\t\"MilliDegree\"\n\"_UNITY3\"\t\"Volt\"\n\"_DATA\"\n220\t.3\t-3 \t303\n221\t.2\t-2 \t302\n222\t.1\t-1 \t301\n",
		`wavelength mdeg "" 3(220:-3 222:-1/301)`},
	{"ISA", ";Num. of scans / points 1 / 3\n;Lambda CD/mdeg Y_Comp./mdeg Servo_Volts temperature Time\n222.0 -1 0.1 4.1 25.00 14:57:43\n221.0 -2 0.1 4.2 25.00 14:57:44\n220.0 -3 0.1 4.3 25.00 14:57:45\n",
		`wavelength mdeg temperature[25] "" 3(222:-1 220:-3/4.3)`},
	{"CDtool .gen", "Generic  \ta\nHigh Wavelength\t222\nUnits  \tmdeg\n222.0\t -1E+00\t 3E+02\t -9\n221.0\t -2E+00\t 3E+02\t -9\n220.0\t -3E+00\t 3E+02\t -9\n",
		`wavelength mdeg "" 3(222:-1 220:-3/300)`},
	{"PCDDB .pcd", "PCDDB DATA FILE\nDichroism Units of Raw Sample Data   Millidegrees\nDichroism Units of Processed Data   Delta Epsilon\nDATA (1. Wavelength. 2. Final. 3. HT.)\n222.0 -1 5 -7\n221.0 -2 5 -7\n220.0 -3 5 -7\nCALIBRATION\n300 1 1\n299 1 1\n298 1 1\nPCDDB-END\n",
		`wavelength delta-epsilon "" 3(222:-1 220:-3/5)`},
	{"Olis", olis("Scan Number", 1, 4, 2, 5, 3, 6), `wavelength mdeg "run" 3(220:1 222:3) 3(220:4 222:6)`},
	{"Olis", olis("Temperature", 1, 4, 2, 5, 3, 6), `wavelength mdeg temperature[20 30] "20" 3(220:1 222:3) "30" 3(220:4 222:6)`},
	{"JASCO .jws", jws(600), `wavelength mdeg "" 600(260:0.1 200.1:599.1/300)`},
}

func littleEndian(values ...any) []byte {
	var out bytes.Buffer
	for _, value := range values {
		if err := binary.Write(&out, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
	return out.Bytes()
}

// olis has three wavelengths and two columns.
func olis(across string, values ...float64) string {
	tag := func(name string, content any) string { return fmt.Sprintf("<%s>\r\n%v\r\n</%[1]s>\r\n", name, content) }
	axis := func(name, unit string, points, start, step int) string {
		return tag("Name", name) + tag("Units", unit) + tag("Number of Points", points) + tag("IsLinear", "True") + tag("Start", start) + tag("Step", step)
	}
	return "<Olis dataset version 1.0>\r\n" + tag("Dataset", tag("Name", "run")+
		tag("XAxis", axis("Monochromator 1 Wavelength", "nm", 3, 220, 1))+tag("YAxis", axis(across, "", 2, 20, 10))+
		tag("ZAxis", tag("Name", "millidegrees")+tag("BinData", string(littleEndian(values)))))
}

// jws has the voltage as its first channel, and CD as its second.
func jws(points int) string {
	values := slices.Repeat([]float32{300}, points)
	for i := range points {
		values = append(values, float32(i)+0.1)
	}
	info := littleEndian([]uint32{3, 1, 0, 2, 1, uint32(points)}, []float64{260, 260 - 0.1*float64(points-1), -0.1}, []uint32{jwsWavelength, jwsVoltage, jwsCD})
	return compoundFile("DataInfo", append(info, make([]byte, 4096)...), littleEndian(values))
}

// compoundFile lays out two streams, each of at least 4096 bytes, as [MS-CFB]
// says: a header, one sector of FAT, one of directory, and then the streams.
func compoundFile(firstName string, first, second []byte) string {
	const sector, free, end, fatSector = 512, 0xffffffff, 0xfffffffe, 0xfffffffd
	padded := func(data []byte, size int, with byte) []byte {
		return append(data, bytes.Repeat([]byte{with}, (size-len(data)%size)%size)...)
	}
	entry := func(name string, kind uint8, right, child, start uint32, size int) []byte {
		return slices.Concat(padded(littleEndian(utf16.Encode([]rune(name))), 64, 0),
			littleEndian(uint16(2*len(name)+2), kind, uint8(1), []uint32{free, right, child}, [36]byte{}, start, uint64(size)))
	}
	fat, directory := []uint32{fatSector, end}, entry("Root Entry", 5, free, 1, end, 0)
	var body []byte
	for i, stream := range [][]byte{first, second} {
		directory = append(directory, entry([]string{firstName, "Y-Data"}[i], 2, []uint32{2, free}[i], free, uint32(len(fat)), len(stream))...)
		for body = append(body, padded(stream, sector, 0)...); len(fat) < 2+len(body)/sector; {
			fat = append(fat, uint32(len(fat)+1))
		}
		fat[len(fat)-1] = end
	}
	header := littleEndian([]byte(compoundFileMagic), [16]byte{}, []uint16{0x3e, 3, 0xfffe, 9, 6, 0, 0, 0}, []uint32{0, 1, 1, 0, 4096, end, 0, end, 0, 0})
	return string(slices.Concat(padded(header, sector, 0xff), padded(littleEndian(fat), sector, 0xff), padded(directory, sector, 0), body))
}

// tables are plain, as people lay them out.
var tables = []struct{ name, text, want string }{
	{"bare", "222 -1\n221 -2\n220 -3\n", `wavelength  "" 3(222:-1 220:-3)`},
	{"title and count", "2024 lysozyme\n4\n223,5 0\n222 -1\n221 -2\n220 -3\n", `wavelength  "" 4(223.5:0 220:-3)`},
	{"named columns", "Wavelength (nm),Abs,CD (mdeg),SD,HT (V)\n222,.1,-1,.2,300\n221,.2,-2,.3,301\n220,.3,-3,.1,302\n", `wavelength mdeg "CD" 3(222:-1 220:-3/302)`},
	{"pasted from JASCO", "222\t-1\t300\t.1\n221\t-2\t301\t.2\n220\t-3\t303\t.3\n", `wavelength  "" 3(222:-1 220:-3/303)`},
	{"row of units", "Wavelength,wt,mutant\nnm,mdeg,mdeg\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength mdeg "wt" 3(222:-1 220:-3) "mutant" 3(222:-4 220:-6)`},
	{"wavelength last", "b,a,nm\n-4,-1,222\n-5,-2,221\n-6,-3,220\n", `wavelength  "b" 3(222:-4 220:-6) "a" 3(222:-1 220:-3)`},
	{"ragged", "nm,a,b\n223,,-3\n222,-1,-4\n221,-2,-5\n220,-3,\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(223:-3 221:-5)`},
	{"pairs", "222,-1,232,-4\n221,-2,230,-5\n220,-3,228,-6\n", `wavelength  "1" 3(222:-1 220:-3) "2" 3(232:-4 228:-6)`},
	{"headed pairs", "a,,b,\nnm,CD,nm,CD\n222,-1,232,-4\n221,-2,230,-5\n220,-3,228,-6\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(232:-4 228:-6)`},
	{"no corner", "\"a\" \"b\"\n222 -1 -4\n221 -2 -5\n220 -3 -6\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(222:-4 220:-6)`},
	{"conditions with no corner", "20 30\n222 -1 -4\n221 -2 -5\n220 -3 -6\n", `wavelength  condition[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"zero corner", "0,20,30\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  condition[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"titled series", "Wavelength, Temperature\nWL,20,30\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  temperature[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"molar series", "nm;0 M;0,5 M\n222;-1;-4\n221;-2;-5\n220;-3;-6\n", `wavelength  denaturant[0 0.5] "0 M" 3(222:-1 220:-3) "0,5 M" 3(222:-4 220:-6)`},
	{"mutants", "nm,S25C,A53C\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  "S25C" 3(222:-1 220:-3) "A53C" 3(222:-4 220:-6)`},
	{"sample named like a voltage", "nm,wt,HT1\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  "wt" 3(222:-1 220:-3) "HT1" 3(222:-4 220:-6)`},
	{"repeats", "nm,scan 1,scan 2\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  "" 3(222:-1 220:-3) 3(222:-4 220:-6)`},
	{"long", "sample,wavelength,cd\na,222,-1\na,221,-2\na,220,-3\nb,222,-4\nb,221,-5\nb,220,-6\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(222:-4 220:-6)`},
	{"row numbers", ",x,y\n0,222,-1\n1,221,-2\n2,220,-3\n", `wavelength  "y" 3(222:-1 220:-3)`},
	{"shuffled", "222 -1\n219 -4\n221 -2\n223 0\n220 -3\n", `wavelength  "" 5(223:0 219:-4)`},
	{"interrupted", "224 1\n223 0\n222 -1\n# lamp\n221 -2\n220 -3\n", `wavelength  "" 5(224:1 220:-3)`},
	{"interrupted early", "223 0\n# lamp\n222 -1\n221 -2\n220 -3\n", `wavelength  "" 4(223:0 220:-3)`},
	{"row of other units", "Wavelength,CD,HT\n-,mdeg,V\n222,-1,300\n221,-2,301\n220,-3,302\n", `wavelength mdeg "CD" 3(222:-1 220:-3/302)`},
	{"two units", "nm,mdeg,MRE\n222,-1,-4000\n221,-2,-5000\n220,-3,-6000\n", `wavelength mre "MRE" 3(222:-4000 220:-6000)`},
	{"thousands", "nm,MRE x 10^-3\n222,-4\n221,-5\n220,-6\n", `wavelength mre "MRE" 3(222:-4000 220:-6000)`},
	{"thousands of molar ellipticity", "nm,[θ]×10⁻³\n222,-4\n221,-5\n220,-6\n", `wavelength  "[θ]" 3(222:-4000 220:-6000)`},
	{"thousands from Windows", "nm;MRE \xd710\xb3\n222;-4\n221;-5\n220;-6\n", `wavelength mre "MRE" 3(222:-4000 220:-6000)`},
	{"tens of thousands", "nm,wt\nnm,10^4 deg cm2/dmol/res\n222,-1\n221,-2\n220,-3\n", `wavelength mre "wt" 3(222:-10000 220:-30000)`},
	{"thousands in a title", "Units: MRE / 1000\n222,-4\n221,-5\n220,-6\n", `wavelength mre "" 3(222:-4000 220:-6000)`},
	{"thousands multiplied out", "nm,MRE (x1000)\n222,-4000\n221,-5000\n220,-6000\n", `wavelength mre "MRE" 3(222:-4000 220:-6000)`},
	{"no thousands", "nm,run 103,[θ] of 21000\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  "run 103" 3(222:-1 220:-3) "[θ] of 21000" 3(222:-4 220:-6)`},
	{"R's row names", "\"nm\" \"wt\" \"apo form\"\n\"7\" 222 -1 -4\n\"8\" 221 -2 -5\n\"9\" 220 -3 -6\n", `wavelength  "wt" 3(222:-1 220:-3) "apo form" 3(222:-4 220:-6)`},
	{"R's row names in a melt", "Temp\twt\n1\t20\t-9\n2\t50\t-5\n3\t80\t-1\n", `temperature  "wt" 3(20:-9 80:-1)`},
	{"R's matrix", "\"wt\" \"apo form\"\n\"222\" -1 -4\n\"221\" -2 -5\n\"220\" -3 -6\n", `wavelength  "wt" 3(222:-1 220:-3) "apo form" 3(222:-4 220:-6)`},
	{"R's names of numbers", "nm,X20,X30.5,X40\n222,-1,-4,-7\n221,-2,-5,-8\n220,-3,-6,-9\n", `wavelength  condition[20 30.5 40] "20" 3(222:-1 220:-3) "30.5" 3(222:-4 220:-6) "40" 3(222:-7 220:-9)`},
	{"padded", "nm,a,b\n223,NA,-3\n222,-1,-4\n221,-2,-5\n220,-3,--\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(223:-3 221:-5)`},
	{"Origin", "Wavelength,CD,CD\nnm,mdeg,mdeg\n,wt,mutant\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength mdeg "wt" 3(222:-1 220:-3) "mutant" 3(222:-4 220:-6)`},
	{"long, in turns", "nm,name,value\n222,a,-1\n222,b,-4\n221,a,-2\n221,b,-5\n220,a,-3\n220,b,-6\n", `wavelength  "a" 3(222:-1 220:-3) "b" 3(222:-4 220:-6)`},
	{"long series, in turns", "nm,temp,cd\n222,20,-1\n222,30,-4\n221,20,-2\n221,30,-5\n220,20,-3\n220,30,-6\n", `wavelength  temperature[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"long melts, in turns", "temp,name,cd\n20,a,-9\n20,b,-8\n50,a,-5\n50,b,-4\n80,a,-1\n80,b,-2\n", `temperature  "a" 3(20:-9 80:-1) "b" 3(20:-8 80:-2)`},
	{"melt with its times", "Time (s),Temperature,CD\n0,20,-9\n600,50,-5\n1200,80,-1\n", `temperature  "CD" 3(20:-9 80:-1)`},
	{"kinetics with a thermometer", "Time (s),Temperature,CD\n0,20,-9\n600,20.1,-5\n1200,20,-1\n", `time  "CD" 3(0:-9 1200:-1)`},
	{"temperature last", "CD,Temp\n-9,20\n-5,50\n-1,80\n", `temperature  "CD" 3(20:-9 80:-1)`},
	{"melt with a row of dashes", "Temp,wt\n-,-\n20,-9\n50,-5\n80,-1\n", `temperature  "wt" 3(20:-9 80:-1)`},
	{"melts in pairs", "Temp,wt,Temp.1,mutant\n20,-9,21,-8\n50,-5,51,-4\n80,-1,81,-2\n", `temperature  "wt" 3(20:-9 80:-1) "mutant" 3(21:-8 81:-2)`},
	{"melts in named pairs", "Temp WT,CD WT,Temp mut,CD mut\n20,-9,25,-8\n50,-5,55,-4\n80,-1,85,-2\n", `temperature  "CD WT" 3(20:-9 80:-1) "CD mut" 3(25:-8 85:-2)`},
	{"melts in pairs of other lengths", "wt temp,wt,T2,mutant\n20,-9,60,-8\n50,-5,90,-4\n80,-1,95,-2\n90,-1,,\n", `temperature  "wt" 4(20:-9 90:-1) "mutant" 3(60:-8 95:-2)`},
	{"melts in bare pairs", "20,-9,25,-8\n50,-5,55,-4\n80,-1,85,-2\n", `condition  "1" 3(20:-9 80:-1) "2" 3(25:-8 85:-2)`},
	{"melts in pairs, temperature last", "wt,Temp wt,mutant,Temp mutant\n-9,20,-8,25\n-5,50,-4,55\n-1,80,-2,85\n", `temperature  "wt" 3(20:-9 80:-1) "mutant" 3(25:-8 85:-2)`},
	{"titrations in pairs", "urea wt,wt in urea,urea mut,mut in urea\n0,-9,1,-8\n4,-5,2,-4\n8,-1,7,-2\n", `denaturant  "wt in urea" 3(0:-9 8:-1) "mut in urea" 3(1:-8 7:-2)`},
	{"spectra in named pairs", "Wavelength,wt,nm mut,mut\n222,-1,232,-4\n221,-2,230,-5\n220,-3,228,-6\n", `wavelength  "wt" 3(222:-1 220:-3) "mut" 3(232:-4 228:-6)`},
	{"spectra in pairs, wavelength last", "wt,nm,mut,nm\n-1,222,-4,232\n-2,221,-5,230\n-3,220,-6,228\n", `wavelength  "wt" 3(222:-1 220:-3) "mut" 3(232:-4 228:-6)`},
	{"two thermometers", "Set temp (C),Sample temp (C),CD (mdeg)\n20,18,-9\n50,48,-5\n80,77,-1\n", `temperature mdeg "CD" 3(18:-9 77:-1)`},
	{"two thermometers, the sample's first", "Time,Probe (°C),Block (°C),CD\n0,18,20,-9\n9,48,50,-5\n18,77,80,-1\n", `temperature  "CD" 3(18:-9 77:-1)`},
	{"two thermometers, apart", "Temperature,wt,Probe,HT\n20,-9,18,300\n50,-5,48,301\n80,-1,78,302\n", `temperature  "wt" 3(18:-9 78:-1/302)`},
	{"two thermometers for each melt", "Set T,Probe T,wt,Set T,Probe T,mut\n20,18,-9,20,19,-8\n50,48,-5,50,49,-4\n80,78,-1,80,79,-2\n", `temperature  "wt" 3(18:-9 78:-1) "mut" 3(19:-8 79:-2)`},
	{"melt with times that follow it", "Temp,CD,Time,HT\n20,-9,0,300\n50,-5,30,301\n80,-1,60,302\n", `temperature  "CD" 3(20:-9 80:-1/302)`},
	{"melts named like temperatures", "Temp,T4 lysozyme,temp-sensitive\n20,-9,-8\n50,-5,-4\n80,-1,-2\n", `temperature  "T4 lysozyme" 3(20:-9 80:-1) "temp-sensitive" 3(20:-8 80:-2)`},
	{"melts with a row of units", "Temperature,wt,mutant\n°C,mdeg,mdeg\n20,-9,-8\n50,-5,-4\n80,-1,-2\n", `temperature mdeg "wt" 3(20:-9 80:-1) "mutant" 3(20:-8 80:-2)`},
	{"conditions in the corner", "Temperature,20,30\n222,-1,-4\n221,-2,-5\n220,-3,-6\n", `wavelength  temperature[20 30] "20" 3(222:-1 220:-3) "30" 3(222:-4 220:-6)`},
	{"wavelengths in a row", "name,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230\na,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16\n", `wavelength  "a" 16(215:1 230:16)`},
	{"melt", "20,-9\n50,-5\n80,-1\n", `condition  "" 3(20:-9 80:-1)`},
	{"melt with its wavelength", "wavelength,Temp (K),CD\n222,293,-9\n222,323,-5\n222,353,-1\n", `temperature  "222" 3(293:-9 353:-1)`},
	{"titration with replicates", "[urea] (M),CD\n0,-9\n0,-8\n4,-5\n8,-1\n", `denaturant  "CD" 3(0:-8.5 8:-1)`},
}
