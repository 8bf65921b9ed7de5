# For editors and type checkers: the names of cv2 that pass through, in any of its versions and builds.
# Written by stubs/list_cv2_names.py.
# mypy: ignore-errors
# ruff: noqa
# fmt: off
from cv2 import (
    AKAZE as AKAZE, ALIKED as ALIKED, ANNIndex as ANNIndex, AffineFeature as AffineFeature,
    AffineTransformer as AffineTransformer, AgastFeatureDetector as AgastFeatureDetector, Algorithm as Algorithm,
    AlignExposures as AlignExposures, AlignMTB as AlignMTB, Animation as Animation, AsyncArray as AsyncArray,
    BOWImgDescriptorExtractor as BOWImgDescriptorExtractor, BOWKMeansTrainer as BOWKMeansTrainer,
    BOWTrainer as BOWTrainer, BRISK as BRISK, BackgroundSubtractor as BackgroundSubtractor,
    BaseCascadeClassifier as BaseCascadeClassifier, CV_8F_E4M3FNC as CV_8F_E4M3FNC, CV_8F_E4M3FNUZC as CV_8F_E4M3FNUZC,
    CalibrateCRF as CalibrateCRF, CalibrateDebevec as CalibrateDebevec, CalibrateRobertson as CalibrateRobertson,
    CamShift as CamShift, CascadeClassifier as CascadeClassifier,
    ChiHistogramCostExtractor as ChiHistogramCostExtractor, CirclesGridFinderParameters as CirclesGridFinderParameters,
    DISK as DISK, DenseOpticalFlow as DenseOpticalFlow, ECCParameters as ECCParameters, EMD as EMD,
    EMDHistogramCostExtractor as EMDHistogramCostExtractor, EMDL1HistogramCostExtractor as EMDL1HistogramCostExtractor,
    Error as Error, FaceDetectorYN as FaceDetectorYN, FaceRecognizerSF as FaceRecognizerSF, Feature2D as Feature2D,
    FileNode as FileNode, FileStorage as FileStorage, FontFace as FontFace, GArrayDesc as GArrayDesc,
    GArrayT as GArrayT, GCompileArg as GCompileArg, GComputation as GComputation, GFrame as GFrame,
    GInferInputs as GInferInputs, GInferListInputs as GInferListInputs, GInferListOutputs as GInferListOutputs,
    GInferOutputs as GInferOutputs, GKernelPackage as GKernelPackage, GMat as GMat, GMatDesc as GMatDesc,
    GOpaqueDesc as GOpaqueDesc, GOpaqueT as GOpaqueT, GScalar as GScalar, GScalarDesc as GScalarDesc,
    GStreamingCompiled as GStreamingCompiled, GeneralizedHough as GeneralizedHough,
    GeneralizedHoughBallard as GeneralizedHoughBallard, GeneralizedHoughGuil as GeneralizedHoughGuil,
    GraphicalCodeDetector as GraphicalCodeDetector, HOGDescriptor as HOGDescriptor,
    HausdorffDistanceExtractor as HausdorffDistanceExtractor, HistogramCostExtractor as HistogramCostExtractor,
    HoughCircles as HoughCircles, HoughCirclesWithAccumulator as HoughCirclesWithAccumulator,
    HoughLinesP as HoughLinesP, HoughLinesPointSet as HoughLinesPointSet, HuMoments as HuMoments,
    IStreamReader as IStreamReader, KAZE as KAZE, KalmanFilter as KalmanFilter, LightGlueMatcher as LightGlueMatcher,
    LineSegmentDetector as LineSegmentDetector, MSER as MSER, MSTEdge as MSTEdge, Mahalanobis as Mahalanobis,
    Mat as Mat, MatShape as MatShape, MergeDebevec as MergeDebevec, MergeExposures as MergeExposures,
    MergeMertens as MergeMertens, MergeRobertson as MergeRobertson,
    NormHistogramCostExtractor as NormHistogramCostExtractor, Octree as Octree, Odometry as Odometry,
    OdometryFrame as OdometryFrame, OdometrySettings as OdometrySettings, PCABackProject as PCABackProject,
    PCACompute as PCACompute, PCACompute2 as PCACompute2, PCAProject as PCAProject,
    PyRotationWarper as PyRotationWarper, QRCodeDetector as QRCodeDetector, QRCodeDetectorAruco as QRCodeDetectorAruco,
    QRCodeEncoder as QRCodeEncoder, RQDecomp3x3 as RQDecomp3x3, ReduceParams as ReduceParams,
    RgbdNormals as RgbdNormals, Rodrigues as Rodrigues, RotatedRect as RotatedRect, SVBackSubst as SVBackSubst,
    SVDecomp as SVDecomp, ShapeContextDistanceExtractor as ShapeContextDistanceExtractor,
    ShapeDistanceExtractor as ShapeDistanceExtractor, ShapeTransformer as ShapeTransformer,
    SimpleBlobDetector as SimpleBlobDetector, SparseOpticalFlow as SparseOpticalFlow, StereoMatcher as StereoMatcher,
    Stitcher as Stitcher, Subdiv2D as Subdiv2D, ThinPlateSplineShapeTransformer as ThinPlateSplineShapeTransformer,
    TickMeter as TickMeter, Tonemap as Tonemap, TonemapDrago as TonemapDrago, TonemapMantiuk as TonemapMantiuk,
    TonemapReinhard as TonemapReinhard, Tracker as Tracker, TrackerCSRT as TrackerCSRT,
    TrackerDaSiamRPN as TrackerDaSiamRPN, TrackerGOTURN as TrackerGOTURN, TrackerKCF as TrackerKCF,
    TrackerMIL as TrackerMIL, TrackerNano as TrackerNano, TrackerVit as TrackerVit,
    TriangleRasterizeSettings as TriangleRasterizeSettings, UsacParams as UsacParams, VideoCapture as VideoCapture,
    VideoDeviceInfo as VideoDeviceInfo, VideoWriter as VideoWriter, Volume as Volume, VolumeSettings as VolumeSettings,
    WarperCreator as WarperCreator, XFeat as XFeat, addText as addText, alphaComposite as alphaComposite,
    approxEnclosingSphere3D as approxEnclosingSphere3D, approxPolyDP as approxPolyDP, approxPolyN as approxPolyN,
    arcLength as arcLength, aruco as aruco, barcode as barcode, bgsegm as bgsegm, bioinspired as bioinspired,
    borderInterpolate as borderInterpolate, boundingBox3D as boundingBox3D, boundingRect as boundingRect,
    boxPoints as boxPoints, broadcast as broadcast, buildMST as buildMST,
    buildOpticalFlowPyramid as buildOpticalFlowPyramid, calcCovarMatrix as calcCovarMatrix,
    calibrateCamera as calibrateCamera, calibrateCameraExtended as calibrateCameraExtended,
    calibrateCameraRO as calibrateCameraRO, calibrateCameraROExtended as calibrateCameraROExtended,
    calibrateHandEye as calibrateHandEye, calibrateMultiview as calibrateMultiview,
    calibrateMultiviewExtended as calibrateMultiviewExtended, calibrateRobotWorldHandEye as calibrateRobotWorldHandEye,
    calibrationMatrixValues as calibrationMatrixValues, ccm as ccm, checkChessboard as checkChessboard,
    checkHardwareSupport as checkHardwareSupport, checkRange as checkRange, clipLine as clipLine,
    colorChange as colorChange, colored_kinfu as colored_kinfu, compareHist as compareHist,
    completeSymm as completeSymm, composeRT as composeRT, computeCorrespondEpilines as computeCorrespondEpilines,
    computeECC as computeECC, concat as concat, contourArea as contourArea, convertFp16 as convertFp16,
    convertMaps as convertMaps, convertPointsFromHomogeneous as convertPointsFromHomogeneous,
    convertPointsToHomogeneous as convertPointsToHomogeneous, convexHull as convexHull,
    convexityDefects as convexityDefects, cornerEigenValsAndVecs as cornerEigenValsAndVecs,
    cornerSubPix as cornerSubPix, correctChromaticAberration as correctChromaticAberration,
    correctMatches as correctMatches, createAffineTransformer as createAffineTransformer,
    createAlignMTB as createAlignMTB, createButton as createButton, createCalibrateDebevec as createCalibrateDebevec,
    createCalibrateRobertson as createCalibrateRobertson,
    createChiHistogramCostExtractor as createChiHistogramCostExtractor,
    createEMDHistogramCostExtractor as createEMDHistogramCostExtractor,
    createEMDL1HistogramCostExtractor as createEMDL1HistogramCostExtractor,
    createGeneralizedHoughBallard as createGeneralizedHoughBallard,
    createGeneralizedHoughGuil as createGeneralizedHoughGuil,
    createHausdorffDistanceExtractor as createHausdorffDistanceExtractor,
    createLineSegmentDetector as createLineSegmentDetector, createMergeDebevec as createMergeDebevec,
    createMergeMertens as createMergeMertens, createMergeRobertson as createMergeRobertson,
    createMeshBPA as createMeshBPA, createNormHistogramCostExtractor as createNormHistogramCostExtractor,
    createShapeContextDistanceExtractor as createShapeContextDistanceExtractor,
    createThinPlateSplineShapeTransformer as createThinPlateSplineShapeTransformer, createTonemap as createTonemap,
    createTonemapDrago as createTonemapDrago, createTonemapMantiuk as createTonemapMantiuk,
    createTonemapReinhard as createTonemapReinhard, createTrackbar as createTrackbar, cubeRoot as cubeRoot,
    cuda as cuda, currentUIFramework as currentUIFramework, data as data, datasets as datasets,
    decodeGaussianSplats as decodeGaussianSplats, decodeGaussianSplatsPacked as decodeGaussianSplatsPacked,
    decolor as decolor, decomposeEssentialMat as decomposeEssentialMat,
    decomposeHomographyMat as decomposeHomographyMat, decomposeProjectionMatrix as decomposeProjectionMatrix,
    denoise_TVL1 as denoise_TVL1, depthTo3d as depthTo3d, depthTo3dSparse as depthTo3dSparse,
    destroyAllWindows as destroyAllWindows, destroyWindow as destroyWindow, detail as detail,
    detailEnhance as detailEnhance, determinant as determinant, displayOverlay as displayOverlay,
    displayStatusBar as displayStatusBar, distanceTransformWithLabels as distanceTransformWithLabels,
    dnn_registerLayer as dnn_registerLayer, dnn_superres as dnn_superres, dnn_unregisterLayer as dnn_unregisterLayer,
    dpm as dpm, drawChessboardCorners as drawChessboardCorners, drawFrameAxes as drawFrameAxes, dynafu as dynafu,
    edgePreservingFilter as edgePreservingFilter, eigen as eigen, eigenNonSymmetric as eigenNonSymmetric,
    ellipse2Poly as ellipse2Poly, empty_array_desc as empty_array_desc, empty_gopaque_desc as empty_gopaque_desc,
    empty_scalar_desc as empty_scalar_desc, estimateAffine2D as estimateAffine2D, estimateAffine3D as estimateAffine3D,
    estimateAffinePartial2D as estimateAffinePartial2D, estimateChessboardSharpness as estimateChessboardSharpness,
    estimateMedianSpacing as estimateMedianSpacing, estimateTranslation2D as estimateTranslation2D,
    estimateTranslation3D as estimateTranslation3D, face as face, fastAtan2 as fastAtan2,
    fastNlMeansDenoisingColoredMulti as fastNlMeansDenoisingColoredMulti,
    fastNlMeansDenoisingMulti as fastNlMeansDenoisingMulti,
    filterHomographyDecompByVisibleRefpoints as filterHomographyDecompByVisibleRefpoints,
    find4QuadCornerSubpix as find4QuadCornerSubpix, findChessboardCorners as findChessboardCorners,
    findChessboardCornersSB as findChessboardCornersSB,
    findChessboardCornersSBWithMeta as findChessboardCornersSBWithMeta, findCirclesGrid as findCirclesGrid,
    findContoursLinkRuns as findContoursLinkRuns, findEssentialMat as findEssentialMat,
    findFundamentalMat as findFundamentalMat, findHomography as findHomography, findNonZero as findNonZero,
    findPlanes as findPlanes, findTransformECC as findTransformECC,
    findTransformECCMultiScale as findTransformECCMultiScale, findTransformECCWithMask as findTransformECCWithMask,
    fisheye as fisheye, fitEllipse as fitEllipse, fitEllipseAMS as fitEllipseAMS, fitEllipseDirect as fitEllipseDirect,
    fitLine as fitLine, flann as flann, flatten as flatten, floodFill as floodFill, ft as ft, gapi as gapi,
    getBuildInformation as getBuildInformation, getCPUFeaturesLine as getCPUFeaturesLine,
    getCPUTickCount as getCPUTickCount, getClosestEllipsePoints as getClosestEllipsePoints,
    getDefaultAlgorithmHint as getDefaultAlgorithmHint, getDefaultNewCameraMatrix as getDefaultNewCameraMatrix,
    getFontScaleFromHeight as getFontScaleFromHeight, getGaborKernel as getGaborKernel,
    getGaussianSplatPlyPropNames as getGaussianSplatPlyPropNames, getHardwareFeatureName as getHardwareFeatureName,
    getLogLevel as getLogLevel, getNumberOfCPUs as getNumberOfCPUs, getOptimalDFTSize as getOptimalDFTSize,
    getOptimalNewCameraMatrix as getOptimalNewCameraMatrix, getRectSubPix as getRectSubPix, getTextSize as getTextSize,
    getThreadNum as getThreadNum, getTickCount as getTickCount, getTickFrequency as getTickFrequency,
    getTrackbarPos as getTrackbarPos, getValidDisparityROI as getValidDisparityROI, getVersionMajor as getVersionMajor,
    getVersionMinor as getVersionMinor, getVersionRevision as getVersionRevision, getVersionString as getVersionString,
    getWindowImageRect as getWindowImageRect, getWindowProperty as getWindowProperty, grabCut as grabCut,
    groupRectangles as groupRectangles, haveImageReader as haveImageReader, haveImageWriter as haveImageWriter,
    haveOpenVX as haveOpenVX, hfs as hfs, illuminationChange as illuminationChange, imcount as imcount,
    imdecode as imdecode, imdecodeWithMetadata as imdecodeWithMetadata, imdecodeanimation as imdecodeanimation,
    imdecodemulti as imdecodemulti, imencode as imencode, imencodeWithMetadata as imencodeWithMetadata,
    imencodeanimation as imencodeanimation, imencodemulti as imencodemulti, img_hash as img_hash, imread as imread,
    imreadWithMetadata as imreadWithMetadata, imreadanimation as imreadanimation, imreadmulti as imreadmulti,
    imshow as imshow, imwrite as imwrite, imwriteWithMetadata as imwriteWithMetadata,
    imwriteanimation as imwriteanimation, imwritemulti as imwritemulti, initCameraMatrix2D as initCameraMatrix2D,
    initInverseRectificationMap as initInverseRectificationMap, inpaint as inpaint, instr as instr,
    integral3 as integral3, intensity_transform as intensity_transform, intersectConvexConvex as intersectConvexConvex,
    invert as invert, ipp as ipp, isContourConvex as isContourConvex, kinfu as kinfu, kmeans as kmeans,
    large_kinfu as large_kinfu, legacy as legacy, line_descriptor as line_descriptor,
    linearAssignment as linearAssignment, linearPolar as linearPolar, linemod as linemod,
    loadChromaticAberrationParams as loadChromaticAberrationParams, loadGaussianSplats as loadGaussianSplats,
    loadMesh as loadMesh, loadPointCloud as loadPointCloud, loadWindowParameters as loadWindowParameters,
    load_config_py3 as load_config_py3, logPolar as logPolar, matMulDeriv as matMulDeriv, mat_wrapper as mat_wrapper,
    matchShapes as matchShapes, mcc as mcc, meanShift as meanShift, minAreaRect as minAreaRect,
    minEnclosingCircle as minEnclosingCircle, minEnclosingConvexPolygon as minEnclosingConvexPolygon,
    minEnclosingTriangle as minEnclosingTriangle, misc as misc, ml as ml, motempl as motempl, moveWindow as moveWindow,
    mulTransposed as mulTransposed, multicalib as multicalib, namedWindow as namedWindow,
    normalEstimate as normalEstimate, ogl as ogl, omnidir as omnidir, optflow as optflow,
    orientNormals as orientNormals, orientNormalsConsistent as orientNormalsConsistent,
    orientedBoundingBox3D as orientedBoundingBox3D, parallel as parallel, pencilSketch as pencilSketch,
    perspectiveTransform as perspectiveTransform, phaseCorrelateIterative as phaseCorrelateIterative,
    phase_unwrapping as phase_unwrapping, plot as plot, pointPolygonTest as pointPolygonTest, pollKey as pollKey,
    ppf_match_3d as ppf_match_3d, projectPoints as projectPoints, projectPointsSepJ as projectPointsSepJ,
    pyrMeanShiftFiltering as pyrMeanShiftFiltering, quality as quality, randShuffle as randShuffle, rapid as rapid,
    readOpticalFlow as readOpticalFlow, recoverPose as recoverPose,
    rectangleIntersectionArea as rectangleIntersectionArea, rectify3Collinear as rectify3Collinear,
    redirectError as redirectError, reg as reg, registerCameras as registerCameras,
    registerCamerasExtended as registerCamerasExtended, registerDepth as registerDepth,
    removeRadiusOutliers as removeRadiusOutliers, removeStatisticalOutliers as removeStatisticalOutliers,
    rescaleDepth as rescaleDepth, reshape as reshape, resizeWindow as resizeWindow, rgbd as rgbd,
    rotatedRectangleIntersection as rotatedRectangleIntersection, saliency as saliency, samples as samples,
    sampsonDistance as sampsonDistance, saveMesh as saveMesh, savePointCloud as savePointCloud,
    saveWindowParameters as saveWindowParameters, seamlessClone as seamlessClone, segmentation as segmentation,
    selectROI as selectROI, selectROIs as selectROIs, setLogLevel as setLogLevel, setMouseCallback as setMouseCallback,
    setTrackbarMax as setTrackbarMax, setTrackbarMin as setTrackbarMin, setTrackbarPos as setTrackbarPos,
    setUseExactNumpyDtypes as setUseExactNumpyDtypes, setUseOpenVX as setUseOpenVX, setUseOptimized as setUseOptimized,
    setWindowProperty as setWindowProperty, setWindowTitle as setWindowTitle, signal as signal, slam as slam,
    slice as slice, solve as solve, solveCubic as solveCubic, solveLP as solveLP, solveP3P as solveP3P,
    solvePnP as solvePnP, solvePnPGeneric as solvePnPGeneric, solvePnPRansac as solvePnPRansac,
    solvePnPRefineLM as solvePnPRefineLM, solvePnPRefineVVS as solvePnPRefineVVS, solvePoly as solvePoly, sort as sort,
    sortIdx as sortIdx, squeeze as squeeze, stackBlur as stackBlur, startWindowThread as startWindowThread,
    stereo as stereo, stereoCalibrate as stereoCalibrate, stereoCalibrateExtended as stereoCalibrateExtended,
    stereoRectify as stereoRectify, stereoRectifyUncalibrated as stereoRectifyUncalibrated,
    structured_light as structured_light, stylization as stylization, texpr as texpr, text as text,
    textureFlattening as textureFlattening, trace as trace, triangleRasterize as triangleRasterize,
    triangleRasterizeColor as triangleRasterizeColor, triangleRasterizeDepth as triangleRasterizeDepth,
    triangulatePoints as triangulatePoints, typing as typing, undistortImagePoints as undistortImagePoints,
    undistortPoints as undistortPoints, undistortPointsIter as undistortPointsIter, unsqueeze as unsqueeze,
    useExactNumpyDtypes as useExactNumpyDtypes, useOpenVX as useOpenVX, useOptimized as useOptimized, utils as utils,
    validateDisparity as validateDisparity, version as version, videoio_registry as videoio_registry,
    videostab as videostab, viz3d as viz3d, waitKey as waitKey, waitKeyEx as waitKeyEx, warpFrame as warpFrame,
    warpPolar as warpPolar, watershed as watershed, wechat_qrcode as wechat_qrcode,
    writeOpticalFlow as writeOpticalFlow, xfeatures2d as xfeatures2d, ximgproc as ximgproc, xphoto as xphoto,
)
from lucidcv import KeyPoint
AKAZE_create = AKAZE.create
ALIKED_Params = ALIKED.Params
ALIKED_create = ALIKED.create
ANNIndex_create = ANNIndex.create
AffineFeature_create = AffineFeature.create
AgastFeatureDetector_create = AgastFeatureDetector.create
BRISK_create = BRISK.create
CascadeClassifier_convert = CascadeClassifier.convert
DISK_create = DISK.create
DISK_createFromMemory = DISK.createFromMemory
FaceDetectorYN_create = FaceDetectorYN.create
FaceRecognizerSF_create = FaceRecognizerSF.create
FontFace_setBuiltinFont = FontFace.setBuiltinFont
HOGDescriptor_getDaimlerPeopleDetector = HOGDescriptor.getDaimlerPeopleDetector
HOGDescriptor_getDefaultPeopleDetector = HOGDescriptor.getDefaultPeopleDetector
KAZE_create = KAZE.create
KeyPoint_convert = KeyPoint.convert
KeyPoint_overlap = KeyPoint.overlap
LightGlueMatcher_create = LightGlueMatcher.create
LightGlueMatcher_createFromMemory = LightGlueMatcher.createFromMemory
MSER_create = MSER.create
Octree_createWithDepth = Octree.createWithDepth
Octree_createWithResolution = Octree.createWithResolution
QRCodeDetectorAruco_Params = QRCodeDetectorAruco.Params
QRCodeEncoder_Params = QRCodeEncoder.Params
QRCodeEncoder_create = QRCodeEncoder.create
RgbdNormals_create = RgbdNormals.create
SimpleBlobDetector_Params = SimpleBlobDetector.Params
SimpleBlobDetector_create = SimpleBlobDetector.create
Stitcher_create = Stitcher.create
TrackerCSRT_Params = TrackerCSRT.Params
TrackerCSRT_create = TrackerCSRT.create
TrackerDaSiamRPN_Params = TrackerDaSiamRPN.Params
TrackerDaSiamRPN_create = TrackerDaSiamRPN.create
TrackerGOTURN_Params = TrackerGOTURN.Params
TrackerGOTURN_create = TrackerGOTURN.create
TrackerKCF_Params = TrackerKCF.Params
TrackerKCF_create = TrackerKCF.create
TrackerMIL_Params = TrackerMIL.Params
TrackerMIL_create = TrackerMIL.create
TrackerNano_Params = TrackerNano.Params
TrackerNano_create = TrackerNano.create
TrackerVit_Params = TrackerVit.Params
TrackerVit_create = TrackerVit.create
VideoCapture_waitAny = VideoCapture.waitAny
VideoWriter_fourcc = VideoWriter.fourcc
XFeat_create = XFeat.create
XFeat_createFromMemory = XFeat.createFromMemory
AGAST_FEATURE_DETECTOR_AGAST_5_8: int; AGAST_FEATURE_DETECTOR_AGAST_7_12D: int; AGAST_FEATURE_DETECTOR_AGAST_7_12S: int;
AGAST_FEATURE_DETECTOR_NONMAX_SUPPRESSION: int; AGAST_FEATURE_DETECTOR_OAST_9_16: int;
AGAST_FEATURE_DETECTOR_THRESHOLD: int; AKAZE_DESCRIPTOR_KAZE: int; AKAZE_DESCRIPTOR_KAZE_UPRIGHT: int;
AKAZE_DESCRIPTOR_MLDB: int; AKAZE_DESCRIPTOR_MLDB_UPRIGHT: int; ALPHA_COMPOSITE_ATOP: int; ALPHA_COMPOSITE_CLEAR: int;
ALPHA_COMPOSITE_DEST: int; ALPHA_COMPOSITE_DEST_ATOP: int; ALPHA_COMPOSITE_DEST_IN: int; ALPHA_COMPOSITE_DEST_OUT: int;
ALPHA_COMPOSITE_DEST_OVER: int; ALPHA_COMPOSITE_IN: int; ALPHA_COMPOSITE_OUT: int; ALPHA_COMPOSITE_OVER: int;
ALPHA_COMPOSITE_PLUS: int; ALPHA_COMPOSITE_SOURCE: int; ALPHA_COMPOSITE_XOR: int; ANNINDEX_DIST_ANGULAR: int;
ANNINDEX_DIST_DOTPRODUCT: int; ANNINDEX_DIST_EUCLIDEAN: int; ANNINDEX_DIST_HAMMING: int; ANNINDEX_DIST_MANHATTAN: int;
ANNIndex_DIST_ANGULAR: int; ANNIndex_DIST_DOTPRODUCT: int; ANNIndex_DIST_EUCLIDEAN: int; ANNIndex_DIST_HAMMING: int;
ANNIndex_DIST_MANHATTAN: int; AgastFeatureDetector_AGAST_5_8: int; AgastFeatureDetector_AGAST_7_12d: int;
AgastFeatureDetector_AGAST_7_12s: int; AgastFeatureDetector_NONMAX_SUPPRESSION: int;
AgastFeatureDetector_OAST_9_16: int; AgastFeatureDetector_THRESHOLD: int; CALIB_CB_ACCURACY: int;
CALIB_CB_ADAPTIVE_THRESH: int; CALIB_CB_ASYMMETRIC_GRID: int; CALIB_CB_CLUSTERING: int; CALIB_CB_EXHAUSTIVE: int;
CALIB_CB_FAST_CHECK: int; CALIB_CB_FILTER_QUADS: int; CALIB_CB_LARGER: int; CALIB_CB_MARKER: int;
CALIB_CB_NORMALIZE_IMAGE: int; CALIB_CB_PLAIN: int; CALIB_CB_SYMMETRIC_GRID: int; CALIB_CHECK_COND: int;
CALIB_DISABLE_SCHUR_COMPLEMENT: int; CALIB_FIX_ASPECT_RATIO: int; CALIB_FIX_FOCAL_LENGTH: int; CALIB_FIX_INTRINSIC: int;
CALIB_FIX_K1: int; CALIB_FIX_K2: int; CALIB_FIX_K3: int; CALIB_FIX_K4: int; CALIB_FIX_K5: int; CALIB_FIX_K6: int;
CALIB_FIX_PRINCIPAL_POINT: int; CALIB_FIX_S1_S2_S3_S4: int; CALIB_FIX_SKEW: int; CALIB_FIX_TANGENT_DIST: int;
CALIB_FIX_TAUX_TAUY: int; CALIB_HAND_EYE_ANDREFF: int; CALIB_HAND_EYE_DANIILIDIS: int; CALIB_HAND_EYE_HORAUD: int;
CALIB_HAND_EYE_PARK: int; CALIB_HAND_EYE_TSAI: int; CALIB_MODEL_FISHEYE: int; CALIB_MODEL_PINHOLE: int;
CALIB_NINTRINSIC: int; CALIB_RATIONAL_MODEL: int; CALIB_RECOMPUTE_EXTRINSIC: int; CALIB_ROBOT_WORLD_HAND_EYE_LI: int;
CALIB_ROBOT_WORLD_HAND_EYE_SHAH: int; CALIB_SAME_FOCAL_LENGTH: int; CALIB_STEREO_REGISTRATION: int;
CALIB_THIN_PRISM_MODEL: int; CALIB_TILTED_MODEL: int; CALIB_USE_EXTRINSIC_GUESS: int; CALIB_USE_INTRINSIC_GUESS: int;
CALIB_USE_LU: int; CALIB_USE_QR: int; CALIB_ZERO_DISPARITY: int; CALIB_ZERO_TANGENT_DIST: int; CAP_ANDROID: int;
CAP_ANY: int; CAP_ARAVIS: int; CAP_AVFOUNDATION: int; CAP_CMU1394: int; CAP_DC1394: int; CAP_DSHOW: int;
CAP_FFMPEG: int; CAP_FIREWARE: int; CAP_FIREWIRE: int; CAP_GIGANETIX: int; CAP_GPHOTO2: int; CAP_GSTREAMER: int;
CAP_IEEE1394: int; CAP_IMAGES: int; CAP_INTELPERC: int; CAP_INTELPERC_DEPTH_GENERATOR: int;
CAP_INTELPERC_DEPTH_MAP: int; CAP_INTELPERC_GENERATORS_MASK: int; CAP_INTELPERC_IMAGE: int;
CAP_INTELPERC_IMAGE_GENERATOR: int; CAP_INTELPERC_IR_GENERATOR: int; CAP_INTELPERC_IR_MAP: int;
CAP_INTELPERC_UVDEPTH_MAP: int; CAP_INTEL_MFX: int; CAP_MSMF: int; CAP_OBSENSOR: int; CAP_OBSENSOR_BGR_IMAGE: int;
CAP_OBSENSOR_DEPTH_GENERATOR: int; CAP_OBSENSOR_DEPTH_MAP: int; CAP_OBSENSOR_GENERATORS_MASK: int;
CAP_OBSENSOR_IMAGE_GENERATOR: int; CAP_OBSENSOR_IR_GENERATOR: int; CAP_OBSENSOR_IR_IMAGE: int; CAP_OPENCV_MJPEG: int;
CAP_OPENNI: int; CAP_OPENNI2: int; CAP_OPENNI2_ASTRA: int; CAP_OPENNI2_ASUS: int; CAP_OPENNI_ASUS: int;
CAP_OPENNI_BGR_IMAGE: int; CAP_OPENNI_DEPTH_GENERATOR: int; CAP_OPENNI_DEPTH_GENERATOR_BASELINE: int;
CAP_OPENNI_DEPTH_GENERATOR_FOCAL_LENGTH: int; CAP_OPENNI_DEPTH_GENERATOR_PRESENT: int;
CAP_OPENNI_DEPTH_GENERATOR_REGISTRATION: int; CAP_OPENNI_DEPTH_GENERATOR_REGISTRATION_ON: int;
CAP_OPENNI_DEPTH_MAP: int; CAP_OPENNI_DISPARITY_MAP: int; CAP_OPENNI_DISPARITY_MAP_32F: int;
CAP_OPENNI_GENERATORS_MASK: int; CAP_OPENNI_GRAY_IMAGE: int; CAP_OPENNI_IMAGE_GENERATOR: int;
CAP_OPENNI_IMAGE_GENERATOR_OUTPUT_MODE: int; CAP_OPENNI_IMAGE_GENERATOR_PRESENT: int; CAP_OPENNI_IR_GENERATOR: int;
CAP_OPENNI_IR_GENERATOR_PRESENT: int; CAP_OPENNI_IR_IMAGE: int; CAP_OPENNI_POINT_CLOUD_MAP: int;
CAP_OPENNI_QVGA_30HZ: int; CAP_OPENNI_QVGA_60HZ: int; CAP_OPENNI_SXGA_15HZ: int; CAP_OPENNI_SXGA_30HZ: int;
CAP_OPENNI_VALID_DEPTH_MASK: int; CAP_OPENNI_VGA_30HZ: int; CAP_PROP_ANDROID_DEVICE_TORCH: int; CAP_PROP_APERTURE: int;
CAP_PROP_ARAVIS_AUTOTRIGGER: int; CAP_PROP_AUDIO_BASE_INDEX: int; CAP_PROP_AUDIO_DATA_DEPTH: int;
CAP_PROP_AUDIO_POS: int; CAP_PROP_AUDIO_SAMPLES_PER_SECOND: int; CAP_PROP_AUDIO_SHIFT_NSEC: int;
CAP_PROP_AUDIO_STREAM: int; CAP_PROP_AUDIO_SYNCHRONIZE: int; CAP_PROP_AUDIO_TOTAL_CHANNELS: int;
CAP_PROP_AUDIO_TOTAL_STREAMS: int; CAP_PROP_AUTOFOCUS: int; CAP_PROP_AUTO_EXPOSURE: int; CAP_PROP_AUTO_WB: int;
CAP_PROP_BACKEND: int; CAP_PROP_BACKLIGHT: int; CAP_PROP_BITRATE: int; CAP_PROP_BRIGHTNESS: int;
CAP_PROP_BUFFERSIZE: int; CAP_PROP_CHANNEL: int; CAP_PROP_CODEC_EXTRADATA_INDEX: int; CAP_PROP_CODEC_PIXEL_FORMAT: int;
CAP_PROP_CONTRAST: int; CAP_PROP_CONVERT_RGB: int; CAP_PROP_DC1394_MAX: int; CAP_PROP_DC1394_MODE_AUTO: int;
CAP_PROP_DC1394_MODE_MANUAL: int; CAP_PROP_DC1394_MODE_ONE_PUSH_AUTO: int; CAP_PROP_DC1394_OFF: int;
CAP_PROP_DTS_DELAY: int; CAP_PROP_EXPOSURE: int; CAP_PROP_EXPOSUREPROGRAM: int; CAP_PROP_FOCUS: int;
CAP_PROP_FORMAT: int; CAP_PROP_FOURCC: int; CAP_PROP_FPS: int; CAP_PROP_FRAME_COUNT: int; CAP_PROP_FRAME_HEIGHT: int;
CAP_PROP_FRAME_TYPE: int; CAP_PROP_FRAME_WIDTH: int; CAP_PROP_GAIN: int; CAP_PROP_GAMMA: int;
CAP_PROP_GIGA_FRAME_HEIGHT_MAX: int; CAP_PROP_GIGA_FRAME_HEIGH_MAX: int; CAP_PROP_GIGA_FRAME_OFFSET_X: int;
CAP_PROP_GIGA_FRAME_OFFSET_Y: int; CAP_PROP_GIGA_FRAME_SENS_HEIGH: int; CAP_PROP_GIGA_FRAME_SENS_HEIGHT: int;
CAP_PROP_GIGA_FRAME_SENS_WIDTH: int; CAP_PROP_GIGA_FRAME_WIDTH_MAX: int; CAP_PROP_GPHOTO2_COLLECT_MSGS: int;
CAP_PROP_GPHOTO2_FLUSH_MSGS: int; CAP_PROP_GPHOTO2_PREVIEW: int; CAP_PROP_GPHOTO2_RELOAD_CONFIG: int;
CAP_PROP_GPHOTO2_RELOAD_ON_CHANGE: int; CAP_PROP_GPHOTO2_WIDGET_ENUMERATE: int; CAP_PROP_GSTREAMER_QUEUE_LENGTH: int;
CAP_PROP_GUID: int; CAP_PROP_HUE: int; CAP_PROP_HW_ACCELERATION: int; CAP_PROP_HW_ACCELERATION_USE_OPENCL: int;
CAP_PROP_HW_DEVICE: int; CAP_PROP_IMAGES_BASE: int; CAP_PROP_IMAGES_LAST: int; CAP_PROP_IMAGE_SEQ_START: int;
CAP_PROP_INTELPERC_DEPTH_CONFIDENCE_THRESHOLD: int; CAP_PROP_INTELPERC_DEPTH_FOCAL_LENGTH_HORZ: int;
CAP_PROP_INTELPERC_DEPTH_FOCAL_LENGTH_VERT: int; CAP_PROP_INTELPERC_DEPTH_LOW_CONFIDENCE_VALUE: int;
CAP_PROP_INTELPERC_DEPTH_SATURATION_VALUE: int; CAP_PROP_INTELPERC_PROFILE_COUNT: int;
CAP_PROP_INTELPERC_PROFILE_IDX: int; CAP_PROP_IOS_DEVICE_EXPOSURE: int; CAP_PROP_IOS_DEVICE_FLASH: int;
CAP_PROP_IOS_DEVICE_FOCUS: int; CAP_PROP_IOS_DEVICE_TORCH: int; CAP_PROP_IOS_DEVICE_WHITEBALANCE: int;
CAP_PROP_IRIS: int; CAP_PROP_ISO_SPEED: int; CAP_PROP_LRF_HAS_KEY_FRAME: int; CAP_PROP_MODE: int;
CAP_PROP_MONOCHROME: int; CAP_PROP_N_THREADS: int; CAP_PROP_OBSENSOR_COLOR_DISTORTION_K1: int;
CAP_PROP_OBSENSOR_COLOR_DISTORTION_K2: int; CAP_PROP_OBSENSOR_COLOR_DISTORTION_K3: int;
CAP_PROP_OBSENSOR_COLOR_DISTORTION_K4: int; CAP_PROP_OBSENSOR_COLOR_DISTORTION_K5: int;
CAP_PROP_OBSENSOR_COLOR_DISTORTION_K6: int; CAP_PROP_OBSENSOR_COLOR_DISTORTION_P1: int;
CAP_PROP_OBSENSOR_COLOR_DISTORTION_P2: int; CAP_PROP_OBSENSOR_DEPTH_FPS: int; CAP_PROP_OBSENSOR_DEPTH_HEIGHT: int;
CAP_PROP_OBSENSOR_DEPTH_POS_MSEC: int; CAP_PROP_OBSENSOR_DEPTH_WIDTH: int; CAP_PROP_OBSENSOR_INTRINSIC_CX: int;
CAP_PROP_OBSENSOR_INTRINSIC_CY: int; CAP_PROP_OBSENSOR_INTRINSIC_FX: int; CAP_PROP_OBSENSOR_INTRINSIC_FY: int;
CAP_PROP_OBSENSOR_RGB_POS_MSEC: int; CAP_PROP_OPENNI2_MIRROR: int; CAP_PROP_OPENNI2_SYNC: int;
CAP_PROP_OPENNI_APPROX_FRAME_SYNC: int; CAP_PROP_OPENNI_BASELINE: int; CAP_PROP_OPENNI_CIRCLE_BUFFER: int;
CAP_PROP_OPENNI_FOCAL_LENGTH: int; CAP_PROP_OPENNI_FRAME_MAX_DEPTH: int; CAP_PROP_OPENNI_GENERATOR_PRESENT: int;
CAP_PROP_OPENNI_MAX_BUFFER_SIZE: int; CAP_PROP_OPENNI_MAX_TIME_DURATION: int; CAP_PROP_OPENNI_OUTPUT_MODE: int;
CAP_PROP_OPENNI_REGISTRATION: int; CAP_PROP_OPENNI_REGISTRATION_ON: int; CAP_PROP_OPEN_TIMEOUT_MSEC: int;
CAP_PROP_ORIENTATION_AUTO: int; CAP_PROP_ORIENTATION_META: int; CAP_PROP_PAN: int; CAP_PROP_POS_AVI_RATIO: int;
CAP_PROP_POS_FRAMES: int; CAP_PROP_POS_MSEC: int; CAP_PROP_PTS: int; CAP_PROP_PVAPI_BINNINGX: int;
CAP_PROP_PVAPI_BINNINGY: int; CAP_PROP_PVAPI_DECIMATIONHORIZONTAL: int; CAP_PROP_PVAPI_DECIMATIONVERTICAL: int;
CAP_PROP_PVAPI_FRAMESTARTTRIGGERMODE: int; CAP_PROP_PVAPI_MULTICASTIP: int; CAP_PROP_PVAPI_PIXELFORMAT: int;
CAP_PROP_READ_TIMEOUT_MSEC: int; CAP_PROP_RECTIFICATION: int; CAP_PROP_ROLL: int; CAP_PROP_SAR_DEN: int;
CAP_PROP_SAR_NUM: int; CAP_PROP_SATURATION: int; CAP_PROP_SETTINGS: int; CAP_PROP_SHARPNESS: int; CAP_PROP_SPEED: int;
CAP_PROP_STREAM_OPEN_TIME_USEC: int; CAP_PROP_TEMPERATURE: int; CAP_PROP_TILT: int; CAP_PROP_TRIGGER: int;
CAP_PROP_TRIGGER_DELAY: int; CAP_PROP_UNKNOWN: int; CAP_PROP_VIDEO_STREAM: int; CAP_PROP_VIDEO_TOTAL_CHANNELS: int;
CAP_PROP_VIEWFINDER: int; CAP_PROP_WB_TEMPERATURE: int; CAP_PROP_WHITE_BALANCE_BLUE_U: int;
CAP_PROP_WHITE_BALANCE_RED_V: int; CAP_PROP_XI_ACQ_BUFFER_SIZE: int; CAP_PROP_XI_ACQ_BUFFER_SIZE_UNIT: int;
CAP_PROP_XI_ACQ_FRAME_BURST_COUNT: int; CAP_PROP_XI_ACQ_TIMING_MODE: int; CAP_PROP_XI_ACQ_TRANSPORT_BUFFER_COMMIT: int;
CAP_PROP_XI_ACQ_TRANSPORT_BUFFER_SIZE: int; CAP_PROP_XI_AEAG: int; CAP_PROP_XI_AEAG_LEVEL: int;
CAP_PROP_XI_AEAG_ROI_HEIGHT: int; CAP_PROP_XI_AEAG_ROI_OFFSET_X: int; CAP_PROP_XI_AEAG_ROI_OFFSET_Y: int;
CAP_PROP_XI_AEAG_ROI_WIDTH: int; CAP_PROP_XI_AE_MAX_LIMIT: int; CAP_PROP_XI_AG_MAX_LIMIT: int;
CAP_PROP_XI_APPLY_CMS: int; CAP_PROP_XI_AUTO_BANDWIDTH_CALCULATION: int; CAP_PROP_XI_AUTO_WB: int;
CAP_PROP_XI_AVAILABLE_BANDWIDTH: int; CAP_PROP_XI_BINNING_HORIZONTAL: int; CAP_PROP_XI_BINNING_PATTERN: int;
CAP_PROP_XI_BINNING_SELECTOR: int; CAP_PROP_XI_BINNING_VERTICAL: int; CAP_PROP_XI_BPC: int;
CAP_PROP_XI_BUFFERS_QUEUE_SIZE: int; CAP_PROP_XI_BUFFER_POLICY: int; CAP_PROP_XI_CC_MATRIX_00: int;
CAP_PROP_XI_CC_MATRIX_01: int; CAP_PROP_XI_CC_MATRIX_02: int; CAP_PROP_XI_CC_MATRIX_03: int;
CAP_PROP_XI_CC_MATRIX_10: int; CAP_PROP_XI_CC_MATRIX_11: int; CAP_PROP_XI_CC_MATRIX_12: int;
CAP_PROP_XI_CC_MATRIX_13: int; CAP_PROP_XI_CC_MATRIX_20: int; CAP_PROP_XI_CC_MATRIX_21: int;
CAP_PROP_XI_CC_MATRIX_22: int; CAP_PROP_XI_CC_MATRIX_23: int; CAP_PROP_XI_CC_MATRIX_30: int;
CAP_PROP_XI_CC_MATRIX_31: int; CAP_PROP_XI_CC_MATRIX_32: int; CAP_PROP_XI_CC_MATRIX_33: int; CAP_PROP_XI_CHIP_TEMP: int;
CAP_PROP_XI_CMS: int; CAP_PROP_XI_COLOR_FILTER_ARRAY: int; CAP_PROP_XI_COLUMN_FPN_CORRECTION: int;
CAP_PROP_XI_COOLING: int; CAP_PROP_XI_COUNTER_SELECTOR: int; CAP_PROP_XI_COUNTER_VALUE: int;
CAP_PROP_XI_DATA_FORMAT: int; CAP_PROP_XI_DEBOUNCE_EN: int; CAP_PROP_XI_DEBOUNCE_POL: int; CAP_PROP_XI_DEBOUNCE_T0: int;
CAP_PROP_XI_DEBOUNCE_T1: int; CAP_PROP_XI_DEBUG_LEVEL: int; CAP_PROP_XI_DECIMATION_HORIZONTAL: int;
CAP_PROP_XI_DECIMATION_PATTERN: int; CAP_PROP_XI_DECIMATION_SELECTOR: int; CAP_PROP_XI_DECIMATION_VERTICAL: int;
CAP_PROP_XI_DEFAULT_CC_MATRIX: int; CAP_PROP_XI_DEVICE_MODEL_ID: int; CAP_PROP_XI_DEVICE_RESET: int;
CAP_PROP_XI_DEVICE_SN: int; CAP_PROP_XI_DOWNSAMPLING: int; CAP_PROP_XI_DOWNSAMPLING_TYPE: int;
CAP_PROP_XI_EXPOSURE: int; CAP_PROP_XI_EXPOSURE_BURST_COUNT: int; CAP_PROP_XI_EXP_PRIORITY: int;
CAP_PROP_XI_FFS_ACCESS_KEY: int; CAP_PROP_XI_FFS_FILE_ID: int; CAP_PROP_XI_FFS_FILE_SIZE: int;
CAP_PROP_XI_FRAMERATE: int; CAP_PROP_XI_FREE_FFS_SIZE: int; CAP_PROP_XI_GAIN: int; CAP_PROP_XI_GAIN_SELECTOR: int;
CAP_PROP_XI_GAMMAC: int; CAP_PROP_XI_GAMMAY: int; CAP_PROP_XI_GPI_LEVEL: int; CAP_PROP_XI_GPI_MODE: int;
CAP_PROP_XI_GPI_SELECTOR: int; CAP_PROP_XI_GPO_MODE: int; CAP_PROP_XI_GPO_SELECTOR: int; CAP_PROP_XI_HDR: int;
CAP_PROP_XI_HDR_KNEEPOINT_COUNT: int; CAP_PROP_XI_HDR_T1: int; CAP_PROP_XI_HDR_T2: int; CAP_PROP_XI_HEIGHT: int;
CAP_PROP_XI_HOUS_BACK_SIDE_TEMP: int; CAP_PROP_XI_HOUS_TEMP: int; CAP_PROP_XI_HW_REVISION: int;
CAP_PROP_XI_IMAGE_BLACK_LEVEL: int; CAP_PROP_XI_IMAGE_DATA_BIT_DEPTH: int; CAP_PROP_XI_IMAGE_DATA_FORMAT: int;
CAP_PROP_XI_IMAGE_DATA_FORMAT_RGB32_ALPHA: int; CAP_PROP_XI_IMAGE_IS_COLOR: int; CAP_PROP_XI_IMAGE_PAYLOAD_SIZE: int;
CAP_PROP_XI_IS_COOLED: int; CAP_PROP_XI_IS_DEVICE_EXIST: int; CAP_PROP_XI_KNEEPOINT1: int; CAP_PROP_XI_KNEEPOINT2: int;
CAP_PROP_XI_LED_MODE: int; CAP_PROP_XI_LED_SELECTOR: int; CAP_PROP_XI_LENS_APERTURE_VALUE: int;
CAP_PROP_XI_LENS_FEATURE: int; CAP_PROP_XI_LENS_FEATURE_SELECTOR: int; CAP_PROP_XI_LENS_FOCAL_LENGTH: int;
CAP_PROP_XI_LENS_FOCUS_DISTANCE: int; CAP_PROP_XI_LENS_FOCUS_MOVE: int; CAP_PROP_XI_LENS_FOCUS_MOVEMENT_VALUE: int;
CAP_PROP_XI_LENS_MODE: int; CAP_PROP_XI_LIMIT_BANDWIDTH: int; CAP_PROP_XI_LUT_EN: int; CAP_PROP_XI_LUT_INDEX: int;
CAP_PROP_XI_LUT_VALUE: int; CAP_PROP_XI_MANUAL_WB: int; CAP_PROP_XI_OFFSET_X: int; CAP_PROP_XI_OFFSET_Y: int;
CAP_PROP_XI_OUTPUT_DATA_BIT_DEPTH: int; CAP_PROP_XI_OUTPUT_DATA_PACKING: int; CAP_PROP_XI_OUTPUT_DATA_PACKING_TYPE: int;
CAP_PROP_XI_RECENT_FRAME: int; CAP_PROP_XI_REGION_MODE: int; CAP_PROP_XI_REGION_SELECTOR: int;
CAP_PROP_XI_ROW_FPN_CORRECTION: int; CAP_PROP_XI_SENSOR_BOARD_TEMP: int; CAP_PROP_XI_SENSOR_CLOCK_FREQ_HZ: int;
CAP_PROP_XI_SENSOR_CLOCK_FREQ_INDEX: int; CAP_PROP_XI_SENSOR_DATA_BIT_DEPTH: int;
CAP_PROP_XI_SENSOR_FEATURE_SELECTOR: int; CAP_PROP_XI_SENSOR_FEATURE_VALUE: int; CAP_PROP_XI_SENSOR_MODE: int;
CAP_PROP_XI_SENSOR_OUTPUT_CHANNEL_COUNT: int; CAP_PROP_XI_SENSOR_TAPS: int; CAP_PROP_XI_SHARPNESS: int;
CAP_PROP_XI_SHUTTER_TYPE: int; CAP_PROP_XI_TARGET_TEMP: int; CAP_PROP_XI_TEST_PATTERN: int;
CAP_PROP_XI_TEST_PATTERN_GENERATOR_SELECTOR: int; CAP_PROP_XI_TIMEOUT: int; CAP_PROP_XI_TRANSPORT_PIXEL_FORMAT: int;
CAP_PROP_XI_TRG_DELAY: int; CAP_PROP_XI_TRG_SELECTOR: int; CAP_PROP_XI_TRG_SOFTWARE: int; CAP_PROP_XI_TRG_SOURCE: int;
CAP_PROP_XI_TS_RST_MODE: int; CAP_PROP_XI_TS_RST_SOURCE: int; CAP_PROP_XI_USED_FFS_SIZE: int; CAP_PROP_XI_WB_KB: int;
CAP_PROP_XI_WB_KG: int; CAP_PROP_XI_WB_KR: int; CAP_PROP_XI_WIDTH: int; CAP_PROP_ZOOM: int; CAP_PVAPI: int;
CAP_PVAPI_DECIMATION_2OUTOF16: int; CAP_PVAPI_DECIMATION_2OUTOF4: int; CAP_PVAPI_DECIMATION_2OUTOF8: int;
CAP_PVAPI_DECIMATION_OFF: int; CAP_PVAPI_FSTRIGMODE_FIXEDRATE: int; CAP_PVAPI_FSTRIGMODE_FREERUN: int;
CAP_PVAPI_FSTRIGMODE_SOFTWARE: int; CAP_PVAPI_FSTRIGMODE_SYNCIN1: int; CAP_PVAPI_FSTRIGMODE_SYNCIN2: int;
CAP_PVAPI_PIXELFORMAT_BAYER16: int; CAP_PVAPI_PIXELFORMAT_BAYER8: int; CAP_PVAPI_PIXELFORMAT_BGR24: int;
CAP_PVAPI_PIXELFORMAT_BGRA32: int; CAP_PVAPI_PIXELFORMAT_MONO16: int; CAP_PVAPI_PIXELFORMAT_MONO8: int;
CAP_PVAPI_PIXELFORMAT_RGB24: int; CAP_PVAPI_PIXELFORMAT_RGBA32: int; CAP_QT: int; CAP_REALSENSE: int; CAP_UEYE: int;
CAP_UNICAP: int; CAP_V4L: int; CAP_V4L2: int; CAP_VFW: int; CAP_WINRT: int; CAP_XIAPI: int; CAP_XINE: int;
CASCADE_DO_CANNY_PRUNING: int; CASCADE_DO_ROUGH_SEARCH: int; CASCADE_FIND_BIGGEST_OBJECT: int; CASCADE_SCALE_IMAGE: int;
CHAIN_APPROX_NONE: int; CHAIN_APPROX_SIMPLE: int; CHAIN_APPROX_TC89_KCOS: int; CHAIN_APPROX_TC89_L1: int;
CHAIN_CODE: int; CIRCLES_GRID_FINDER_PARAMETERS_ASYMMETRIC_GRID: int;
CIRCLES_GRID_FINDER_PARAMETERS_SYMMETRIC_GRID: int; COLOR_COLORCVT_MAX: int; CONTOURS_MATCH_I1: int;
CONTOURS_MATCH_I2: int; CONTOURS_MATCH_I3: int; COVAR_COLS: int; COVAR_NORMAL: int; COVAR_ROWS: int; COVAR_SCALE: int;
COVAR_SCRAMBLED: int; COVAR_USE_AVG: int; COV_POLISHER: int; CV_8F_E4M3FN: int; CV_8F_E4M3FNC1: int;
CV_8F_E4M3FNC2: int; CV_8F_E4M3FNC3: int; CV_8F_E4M3FNC4: int; CV_8F_E4M3FNUZ: int; CV_8F_E4M3FNUZC1: int;
CV_8F_E4M3FNUZC2: int; CV_8F_E4M3FNUZC3: int; CV_8F_E4M3FNUZC4: int; CirclesGridFinderParameters_ASYMMETRIC_GRID: int;
CirclesGridFinderParameters_SYMMETRIC_GRID: int; DATA_LAYOUT_BLOCK: int; DATA_LAYOUT_NCDHW: int; DATA_LAYOUT_ND: int;
DATA_LAYOUT_NDHWC: int; DATA_LAYOUT_PLANAR: int; DATA_LAYOUT_UNKNOWN: int; DECOMP_CHOLESKY: int; DECOMP_EIG: int;
DECOMP_LU: int; DECOMP_NORMAL: int; DECOMP_QR: int; DECOMP_SVD: int; DIST_FAIR: int; DIST_HUBER: int; DIST_L12: int;
DIST_LABEL_CCOMP: int; DIST_LABEL_PIXEL: int; DIST_USER: int; DIST_WELSCH: int; DNN_LAYOUT_BLOCK: int;
DNN_LAYOUT_NCDHW: int; DNN_LAYOUT_ND: int; DNN_LAYOUT_NDHWC: int; DNN_LAYOUT_PLANAR: int; DNN_LAYOUT_UNKNOWN: int;
DRAW_MATCHES_FLAGS_DEFAULT: int; DRAW_MATCHES_FLAGS_DRAW_OVER_OUTIMG: int; DRAW_MATCHES_FLAGS_DRAW_RICH_KEYPOINTS: int;
DRAW_MATCHES_FLAGS_NOT_DRAW_SINGLE_POINTS: int; DrawMatchesFlags_DEFAULT: int; DrawMatchesFlags_DRAW_OVER_OUTIMG: int;
DrawMatchesFlags_DRAW_RICH_KEYPOINTS: int; DrawMatchesFlags_NOT_DRAW_SINGLE_POINTS: int; EVENT_FLAG_ALTKEY: int;
EVENT_FLAG_CTRLKEY: int; EVENT_FLAG_LBUTTON: int; EVENT_FLAG_MBUTTON: int; EVENT_FLAG_RBUTTON: int;
EVENT_FLAG_SHIFTKEY: int; EVENT_LBUTTONDBLCLK: int; EVENT_LBUTTONDOWN: int; EVENT_LBUTTONUP: int;
EVENT_MBUTTONDBLCLK: int; EVENT_MBUTTONDOWN: int; EVENT_MBUTTONUP: int; EVENT_MOUSEHWHEEL: int; EVENT_MOUSEMOVE: int;
EVENT_MOUSEWHEEL: int; EVENT_RBUTTONDBLCLK: int; EVENT_RBUTTONDOWN: int; EVENT_RBUTTONUP: int;
FACE_RECOGNIZER_SF_FR_COSINE: int; FACE_RECOGNIZER_SF_FR_NORM_L2: int; FILE_NODE_EMPTY: int; FILE_NODE_FLOAT: int;
FILE_NODE_FLOW: int; FILE_NODE_INT: int; FILE_NODE_MAP: int; FILE_NODE_NAMED: int; FILE_NODE_NONE: int;
FILE_NODE_REAL: int; FILE_NODE_SEQ: int; FILE_NODE_STR: int; FILE_NODE_STRING: int; FILE_NODE_TYPE_MASK: int;
FILE_NODE_UNIFORM: int; FILE_STORAGE_APPEND: int; FILE_STORAGE_BASE64: int; FILE_STORAGE_FORMAT_AUTO: int;
FILE_STORAGE_FORMAT_JSON: int; FILE_STORAGE_FORMAT_MASK: int; FILE_STORAGE_FORMAT_XML: int;
FILE_STORAGE_FORMAT_YAML: int; FILE_STORAGE_FORMAT_YAML_1_0: int; FILE_STORAGE_INSIDE_MAP: int;
FILE_STORAGE_MEMORY: int; FILE_STORAGE_NAME_EXPECTED: int; FILE_STORAGE_READ: int; FILE_STORAGE_UNDEFINED: int;
FILE_STORAGE_VALUE_EXPECTED: int; FILE_STORAGE_WRITE: int; FILE_STORAGE_WRITE_BASE64: int; FILLED: int;
FLOODFILL_FIXED_RANGE: int; FLOODFILL_MASK_ONLY: int; FM_7POINT: int; FM_8POINT: int; FM_LMEDS: int; FM_RANSAC: int;
FONT_HERSHEY_COMPLEX: int; FONT_HERSHEY_COMPLEX_SMALL: int; FONT_HERSHEY_DUPLEX: int; FONT_HERSHEY_PLAIN: int;
FONT_HERSHEY_SCRIPT_COMPLEX: int; FONT_HERSHEY_SCRIPT_SIMPLEX: int; FONT_HERSHEY_SIMPLEX: int;
FONT_HERSHEY_TRIPLEX: int; FONT_ITALIC: int; FORMATTER_FMT_C: int; FORMATTER_FMT_CSV: int; FORMATTER_FMT_DEFAULT: int;
FORMATTER_FMT_MATLAB: int; FORMATTER_FMT_NUMPY: int; FORMATTER_FMT_PYTHON: int; FaceRecognizerSF_FR_COSINE: int;
FaceRecognizerSF_FR_NORM_L2: int; FileNode_EMPTY: int; FileNode_FLOAT: int; FileNode_FLOW: int; FileNode_INT: int;
FileNode_MAP: int; FileNode_NAMED: int; FileNode_NONE: int; FileNode_REAL: int; FileNode_SEQ: int; FileNode_STR: int;
FileNode_STRING: int; FileNode_TYPE_MASK: int; FileNode_UNIFORM: int; FileStorage_APPEND: int; FileStorage_BASE64: int;
FileStorage_FORMAT_AUTO: int; FileStorage_FORMAT_JSON: int; FileStorage_FORMAT_MASK: int; FileStorage_FORMAT_XML: int;
FileStorage_FORMAT_YAML: int; FileStorage_FORMAT_YAML_1_0: int; FileStorage_INSIDE_MAP: int; FileStorage_MEMORY: int;
FileStorage_NAME_EXPECTED: int; FileStorage_READ: int; FileStorage_UNDEFINED: int; FileStorage_VALUE_EXPECTED: int;
FileStorage_WRITE: int; FileStorage_WRITE_BASE64: int; Formatter_FMT_C: int; Formatter_FMT_CSV: int;
Formatter_FMT_DEFAULT: int; Formatter_FMT_MATLAB: int; Formatter_FMT_NUMPY: int; Formatter_FMT_PYTHON: int;
GAUSSIAN_SPLAT_ALPHA: int; GAUSSIAN_SPLAT_COV: int; GAUSSIAN_SPLAT_POS: int; GAUSSIAN_SPLAT_RGB: int;
GAUSSIAN_SPLAT_STRIDE: int; GC_BGD: int; GC_EVAL: int; GC_EVAL_FREEZE_MODEL: int; GC_FGD: int; GC_INIT_WITH_MASK: int;
GC_INIT_WITH_RECT: int; GC_PR_BGD: int; GC_PR_FGD: int; GFLUID_KERNEL_KIND_FILTER: int; GFLUID_KERNEL_KIND_RESIZE: int;
GFLUID_KERNEL_KIND_YUV420TO_RGB: int; GFluidKernel_Kind_Filter: int; GFluidKernel_Kind_Resize: int;
GFluidKernel_Kind_YUV420toRGB: int; GSHAPE_GARRAY: int; GSHAPE_GFRAME: int; GSHAPE_GMAT: int; GSHAPE_GOPAQUE: int;
GSHAPE_GSCALAR: int; GShape_GARRAY: int; GShape_GFRAME: int; GShape_GMAT: int; GShape_GOPAQUE: int; GShape_GSCALAR: int;
HISTCMP_BHATTACHARYYA: int; HISTCMP_CHISQR: int; HISTCMP_CHISQR_ALT: int; HISTCMP_CORREL: int; HISTCMP_HELLINGER: int;
HISTCMP_INTERSECT: int; HISTCMP_KL_DIV: int; HOGDESCRIPTOR_DEFAULT_NLEVELS: int;
HOGDESCRIPTOR_DESCR_FORMAT_COL_BY_COL: int; HOGDESCRIPTOR_DESCR_FORMAT_ROW_BY_ROW: int; HOGDESCRIPTOR_L2HYS: int;
HOGDescriptor_DEFAULT_NLEVELS: int; HOGDescriptor_DESCR_FORMAT_COL_BY_COL: int;
HOGDescriptor_DESCR_FORMAT_ROW_BY_ROW: int; HOGDescriptor_L2Hys: int; HOUGH_GRADIENT: int; HOUGH_GRADIENT_ALT: int;
HOUGH_MULTI_SCALE: int; HOUGH_PROBABILISTIC: int; HOUGH_STANDARD: int; IMAGE_METADATA_CICP: int;
IMAGE_METADATA_EXIF: int; IMAGE_METADATA_ICCP: int; IMAGE_METADATA_MAX: int; IMAGE_METADATA_UNKNOWN: int;
IMAGE_METADATA_XMP: int; IMREAD_ANYCOLOR: int; IMREAD_ANYDEPTH: int; IMREAD_COLOR: int; IMREAD_COLOR_BGR: int;
IMREAD_COLOR_RGB: int; IMREAD_GRAYSCALE: int; IMREAD_IGNORE_ORIENTATION: int; IMREAD_LOAD_GDAL: int;
IMREAD_REDUCED_COLOR_2: int; IMREAD_REDUCED_COLOR_4: int; IMREAD_REDUCED_COLOR_8: int; IMREAD_REDUCED_GRAYSCALE_2: int;
IMREAD_REDUCED_GRAYSCALE_4: int; IMREAD_REDUCED_GRAYSCALE_8: int; IMREAD_UNCHANGED: int;
IMWRITE_AVIF_ALPHA_QUALITY: int; IMWRITE_AVIF_DEPTH: int; IMWRITE_AVIF_QUALITY: int; IMWRITE_AVIF_SPEED: int;
IMWRITE_BMP_COMPRESSION: int; IMWRITE_BMP_COMPRESSION_BITFIELDS: int; IMWRITE_BMP_COMPRESSION_RGB: int;
IMWRITE_EXR_COMPRESSION: int; IMWRITE_EXR_COMPRESSION_B44: int; IMWRITE_EXR_COMPRESSION_B44A: int;
IMWRITE_EXR_COMPRESSION_DWAA: int; IMWRITE_EXR_COMPRESSION_DWAB: int; IMWRITE_EXR_COMPRESSION_NO: int;
IMWRITE_EXR_COMPRESSION_PIZ: int; IMWRITE_EXR_COMPRESSION_PXR24: int; IMWRITE_EXR_COMPRESSION_RLE: int;
IMWRITE_EXR_COMPRESSION_ZIP: int; IMWRITE_EXR_COMPRESSION_ZIPS: int; IMWRITE_EXR_DWA_COMPRESSION_LEVEL: int;
IMWRITE_EXR_TYPE: int; IMWRITE_EXR_TYPE_FLOAT: int; IMWRITE_EXR_TYPE_HALF: int; IMWRITE_GIF_COLORTABLE: int;
IMWRITE_GIF_COLORTABLE_SIZE_128: int; IMWRITE_GIF_COLORTABLE_SIZE_16: int; IMWRITE_GIF_COLORTABLE_SIZE_256: int;
IMWRITE_GIF_COLORTABLE_SIZE_32: int; IMWRITE_GIF_COLORTABLE_SIZE_64: int; IMWRITE_GIF_COLORTABLE_SIZE_8: int;
IMWRITE_GIF_DITHER: int; IMWRITE_GIF_FAST_FLOYD_DITHER: int; IMWRITE_GIF_FAST_NO_DITHER: int; IMWRITE_GIF_LOOP: int;
IMWRITE_GIF_QUALITY: int; IMWRITE_GIF_SPEED: int; IMWRITE_GIF_TRANSPARENCY: int; IMWRITE_HDR_COMPRESSION: int;
IMWRITE_HDR_COMPRESSION_NONE: int; IMWRITE_HDR_COMPRESSION_RLE: int; IMWRITE_JPEG2000_COMPRESSION_X1000: int;
IMWRITE_JPEGXL_DECODING_SPEED: int; IMWRITE_JPEGXL_DISTANCE: int; IMWRITE_JPEGXL_EFFORT: int;
IMWRITE_JPEGXL_QUALITY: int; IMWRITE_JPEG_CHROMA_QUALITY: int; IMWRITE_JPEG_LUMA_QUALITY: int;
IMWRITE_JPEG_OPTIMIZE: int; IMWRITE_JPEG_PROGRESSIVE: int; IMWRITE_JPEG_QUALITY: int; IMWRITE_JPEG_RST_INTERVAL: int;
IMWRITE_JPEG_SAMPLING_FACTOR: int; IMWRITE_JPEG_SAMPLING_FACTOR_411: int; IMWRITE_JPEG_SAMPLING_FACTOR_420: int;
IMWRITE_JPEG_SAMPLING_FACTOR_422: int; IMWRITE_JPEG_SAMPLING_FACTOR_440: int; IMWRITE_JPEG_SAMPLING_FACTOR_444: int;
IMWRITE_PAM_FORMAT_BLACKANDWHITE: int; IMWRITE_PAM_FORMAT_GRAYSCALE: int; IMWRITE_PAM_FORMAT_GRAYSCALE_ALPHA: int;
IMWRITE_PAM_FORMAT_NULL: int; IMWRITE_PAM_FORMAT_RGB: int; IMWRITE_PAM_FORMAT_RGB_ALPHA: int;
IMWRITE_PAM_TUPLETYPE: int; IMWRITE_PNG_ALL_FILTERS: int; IMWRITE_PNG_BILEVEL: int; IMWRITE_PNG_COMPRESSION: int;
IMWRITE_PNG_FAST_FILTERS: int; IMWRITE_PNG_FILTER: int; IMWRITE_PNG_FILTER_AVG: int; IMWRITE_PNG_FILTER_NONE: int;
IMWRITE_PNG_FILTER_PAETH: int; IMWRITE_PNG_FILTER_SUB: int; IMWRITE_PNG_FILTER_UP: int; IMWRITE_PNG_STRATEGY: int;
IMWRITE_PNG_STRATEGY_DEFAULT: int; IMWRITE_PNG_STRATEGY_FILTERED: int; IMWRITE_PNG_STRATEGY_FIXED: int;
IMWRITE_PNG_STRATEGY_HUFFMAN_ONLY: int; IMWRITE_PNG_STRATEGY_RLE: int; IMWRITE_PNG_ZLIBBUFFER_SIZE: int;
IMWRITE_PXM_BINARY: int; IMWRITE_TIFF_COMPRESSION: int; IMWRITE_TIFF_COMPRESSION_ADOBE_DEFLATE: int;
IMWRITE_TIFF_COMPRESSION_CCITTFAX3: int; IMWRITE_TIFF_COMPRESSION_CCITTFAX4: int;
IMWRITE_TIFF_COMPRESSION_CCITTRLE: int; IMWRITE_TIFF_COMPRESSION_CCITTRLEW: int; IMWRITE_TIFF_COMPRESSION_CCITT_T4: int;
IMWRITE_TIFF_COMPRESSION_CCITT_T6: int; IMWRITE_TIFF_COMPRESSION_DCS: int; IMWRITE_TIFF_COMPRESSION_DEFLATE: int;
IMWRITE_TIFF_COMPRESSION_IT8BL: int; IMWRITE_TIFF_COMPRESSION_IT8CTPAD: int; IMWRITE_TIFF_COMPRESSION_IT8LW: int;
IMWRITE_TIFF_COMPRESSION_IT8MP: int; IMWRITE_TIFF_COMPRESSION_JBIG: int; IMWRITE_TIFF_COMPRESSION_JP2000: int;
IMWRITE_TIFF_COMPRESSION_JPEG: int; IMWRITE_TIFF_COMPRESSION_JXL: int; IMWRITE_TIFF_COMPRESSION_LERC: int;
IMWRITE_TIFF_COMPRESSION_LEVEL: int; IMWRITE_TIFF_COMPRESSION_LZMA: int; IMWRITE_TIFF_COMPRESSION_LZW: int;
IMWRITE_TIFF_COMPRESSION_NEXT: int; IMWRITE_TIFF_COMPRESSION_NONE: int; IMWRITE_TIFF_COMPRESSION_OJPEG: int;
IMWRITE_TIFF_COMPRESSION_PACKBITS: int; IMWRITE_TIFF_COMPRESSION_PIXARFILM: int; IMWRITE_TIFF_COMPRESSION_PIXARLOG: int;
IMWRITE_TIFF_COMPRESSION_SGILOG: int; IMWRITE_TIFF_COMPRESSION_SGILOG24: int; IMWRITE_TIFF_COMPRESSION_T43: int;
IMWRITE_TIFF_COMPRESSION_T85: int; IMWRITE_TIFF_COMPRESSION_THUNDERSCAN: int; IMWRITE_TIFF_COMPRESSION_WEBP: int;
IMWRITE_TIFF_COMPRESSION_ZSTD: int; IMWRITE_TIFF_PREDICTOR: int; IMWRITE_TIFF_PREDICTOR_FLOATINGPOINT: int;
IMWRITE_TIFF_PREDICTOR_HORIZONTAL: int; IMWRITE_TIFF_PREDICTOR_NONE: int; IMWRITE_TIFF_RESOLUTION_UNIT_CENTIMETER: int;
IMWRITE_TIFF_RESOLUTION_UNIT_INCH: int; IMWRITE_TIFF_RESOLUTION_UNIT_NONE: int; IMWRITE_TIFF_RESUNIT: int;
IMWRITE_TIFF_ROWSPERSTRIP: int; IMWRITE_TIFF_XDPI: int; IMWRITE_TIFF_YDPI: int; IMWRITE_WEBP_LOSSLESS_MODE: int;
IMWRITE_WEBP_LOSSLESS_OFF: int; IMWRITE_WEBP_LOSSLESS_ON: int; IMWRITE_WEBP_LOSSLESS_PRESERVE_COLOR: int;
IMWRITE_WEBP_QUALITY: int; INPAINT_NS: int; INPAINT_TELEA: int; INTERSECT_FULL: int; INTERSECT_NONE: int;
INTERSECT_PARTIAL: int; KAZE_DIFF_CHARBONNIER: int; KAZE_DIFF_PM_G1: int; KAZE_DIFF_PM_G2: int; KAZE_DIFF_WEICKERT: int;
KMEANS_PP_CENTERS: int; KMEANS_RANDOM_CENTERS: int; KMEANS_USE_INITIAL_LABELS: int; LDR_SIZE: int; LG_ALIKED: int;
LG_DISK: int; LG_NORM_MAX_SIDE: int; LG_NORM_MODEL: int; LINE_4: int; LINE_8: int; LINE_AA: int; LINK_RUNS: int;
LMEDS: int; LOCAL_OPTIM_GC: int; LOCAL_OPTIM_INNER_AND_ITER_LO: int; LOCAL_OPTIM_INNER_LO: int; LOCAL_OPTIM_NULL: int;
LOCAL_OPTIM_SIGMA: int; LSD_REFINE_ADV: int; LSD_REFINE_NONE: int; LSD_REFINE_STD: int; LSQ_POLISHER: int; MAGSAC: int;
MARKER_CROSS: int; MARKER_DIAMOND: int; MARKER_SQUARE: int; MARKER_STAR: int; MARKER_TILTED_CROSS: int;
MARKER_TRIANGLE_DOWN: int; MARKER_TRIANGLE_UP: int; MATRIX_TYPE_AUTO: int; MATRIX_TYPE_DENSE: int;
MATRIX_TYPE_SPARSE: int; MAT_AUTO_STEP: int; MAT_CONTINUOUS_FLAG: int; MAT_DEPTH_MASK: int; MAT_MAGIC_MASK: int;
MAT_MAGIC_VAL: int; MAT_SHAPE_MAX_DIMS: int; MAT_SUBMATRIX_FLAG: int; MAT_TYPE_MASK: int; MEDIA_FORMAT_BGR: int;
MEDIA_FORMAT_GRAY: int; MEDIA_FORMAT_NV12: int; MEDIA_FRAME_ACCESS_R: int; MEDIA_FRAME_ACCESS_W: int; MIXED_CLONE: int;
MIXED_CLONE_WIDE: int; MONOCHROME_TRANSFER: int; MONOCHROME_TRANSFER_WIDE: int; MOTION_AFFINE: int;
MOTION_EUCLIDEAN: int; MOTION_HOMOGRAPHY: int; MOTION_TRANSLATION: int; MST_KRUSKAL: int; MST_PRIM: int;
MatShape_MAX_DIMS: int; Mat_AUTO_STEP: int; Mat_CONTINUOUS_FLAG: int; Mat_DEPTH_MASK: int; Mat_MAGIC_MASK: int;
Mat_MAGIC_VAL: int; Mat_SUBMATRIX_FLAG: int; Mat_TYPE_MASK: int; MatrixType_AUTO: int; MatrixType_DENSE: int;
MatrixType_SPARSE: int; MediaFormat_BGR: int; MediaFormat_GRAY: int; MediaFormat_NV12: int; MediaFrame_Access_R: int;
MediaFrame_Access_W: int; NEIGH_FLANN_KNN: int; NEIGH_FLANN_RADIUS: int; NEIGH_GRID: int; NONE_POLISHER: int;
NORMAL_CLONE: int; NORMAL_CLONE_WIDE: int; NORMCONV_FILTER: int; N_PYRAMIDS: int; ODOMETRY_ALGO_TYPE_COMMON: int;
ODOMETRY_ALGO_TYPE_FAST: int; ODOMETRY_TYPE_DEPTH: int; ODOMETRY_TYPE_RGB: int; ODOMETRY_TYPE_RGB_DEPTH: int;
OdometryAlgoType_COMMON: int; OdometryAlgoType_FAST: int; OdometryType_DEPTH: int; OdometryType_RGB: int;
OdometryType_RGB_DEPTH: int; PARAM_ALGORITHM: int; PARAM_BOOLEAN: int; PARAM_FLOAT: int; PARAM_INT: int; PARAM_MAT: int;
PARAM_MAT_VECTOR: int; PARAM_REAL: int; PARAM_SCALAR: int; PARAM_STRING: int; PARAM_UCHAR: int; PARAM_UINT64: int;
PARAM_UNSIGNED_INT: int; PCA_DATA_AS_COL: int; PCA_DATA_AS_ROW: int; PCA_USE_AVG: int; PROJ_SPHERICAL_EQRECT: int;
PROJ_SPHERICAL_ORTHO: int; PUT_TEXT_ALIGN_CENTER: int; PUT_TEXT_ALIGN_LEFT: int; PUT_TEXT_ALIGN_MASK: int;
PUT_TEXT_ALIGN_RIGHT: int; PUT_TEXT_ORIGIN_BL: int; PUT_TEXT_ORIGIN_TL: int; PUT_TEXT_WRAP: int; PYR_CLOUD: int;
PYR_DEPTH: int; PYR_DIX: int; PYR_DIY: int; PYR_IMAGE: int; PYR_MASK: int; PYR_NORM: int; PYR_NORMMASK: int;
PYR_TEXMASK: int; Param_ALGORITHM: int; Param_BOOLEAN: int; Param_FLOAT: int; Param_INT: int; Param_MAT: int;
Param_MAT_VECTOR: int; Param_REAL: int; Param_SCALAR: int; Param_STRING: int; Param_UCHAR: int; Param_UINT64: int;
Param_UNSIGNED_INT: int; QRCODE_ENCODER_CORRECT_LEVEL_H: int; QRCODE_ENCODER_CORRECT_LEVEL_L: int;
QRCODE_ENCODER_CORRECT_LEVEL_M: int; QRCODE_ENCODER_CORRECT_LEVEL_Q: int; QRCODE_ENCODER_ECI_SHIFT_JIS: int;
QRCODE_ENCODER_ECI_UTF8: int; QRCODE_ENCODER_MODE_ALPHANUMERIC: int; QRCODE_ENCODER_MODE_AUTO: int;
QRCODE_ENCODER_MODE_BYTE: int; QRCODE_ENCODER_MODE_ECI: int; QRCODE_ENCODER_MODE_KANJI: int;
QRCODE_ENCODER_MODE_NUMERIC: int; QRCODE_ENCODER_MODE_STRUCTURED_APPEND: int; QRCodeEncoder_CORRECT_LEVEL_H: int;
QRCodeEncoder_CORRECT_LEVEL_L: int; QRCodeEncoder_CORRECT_LEVEL_M: int; QRCodeEncoder_CORRECT_LEVEL_Q: int;
QRCodeEncoder_ECI_SHIFT_JIS: int; QRCodeEncoder_ECI_UTF8: int; QRCodeEncoder_MODE_ALPHANUMERIC: int;
QRCodeEncoder_MODE_AUTO: int; QRCodeEncoder_MODE_BYTE: int; QRCodeEncoder_MODE_ECI: int; QRCodeEncoder_MODE_KANJI: int;
QRCodeEncoder_MODE_NUMERIC: int; QRCodeEncoder_MODE_STRUCTURED_APPEND: int; QT_CHECKBOX: int; QT_FONT_BLACK: int;
QT_FONT_BOLD: int; QT_FONT_DEMIBOLD: int; QT_FONT_LIGHT: int; QT_FONT_NORMAL: int; QT_NEW_BUTTONBAR: int;
QT_PUSH_BUTTON: int; QT_RADIOBOX: int; QT_STYLE_ITALIC: int; QT_STYLE_NORMAL: int; QT_STYLE_OBLIQUE: int;
QUAT_ASSUME_NOT_UNIT: int; QUAT_ASSUME_UNIT: int; QUAT_ENUM_EULER_ANGLES_MAX_VALUE: int; QUAT_ENUM_EXT_XYX: int;
QUAT_ENUM_EXT_XYZ: int; QUAT_ENUM_EXT_XZX: int; QUAT_ENUM_EXT_XZY: int; QUAT_ENUM_EXT_YXY: int; QUAT_ENUM_EXT_YXZ: int;
QUAT_ENUM_EXT_YZX: int; QUAT_ENUM_EXT_YZY: int; QUAT_ENUM_EXT_ZXY: int; QUAT_ENUM_EXT_ZXZ: int; QUAT_ENUM_EXT_ZYX: int;
QUAT_ENUM_EXT_ZYZ: int; QUAT_ENUM_INT_XYX: int; QUAT_ENUM_INT_XYZ: int; QUAT_ENUM_INT_XZX: int; QUAT_ENUM_INT_XZY: int;
QUAT_ENUM_INT_YXY: int; QUAT_ENUM_INT_YXZ: int; QUAT_ENUM_INT_YZX: int; QUAT_ENUM_INT_YZY: int; QUAT_ENUM_INT_ZXY: int;
QUAT_ENUM_INT_ZXZ: int; QUAT_ENUM_INT_ZYX: int; QUAT_ENUM_INT_ZYZ: int; QuatEnum_EULER_ANGLES_MAX_VALUE: int;
QuatEnum_EXT_XYX: int; QuatEnum_EXT_XYZ: int; QuatEnum_EXT_XZX: int; QuatEnum_EXT_XZY: int; QuatEnum_EXT_YXY: int;
QuatEnum_EXT_YXZ: int; QuatEnum_EXT_YZX: int; QuatEnum_EXT_YZY: int; QuatEnum_EXT_ZXY: int; QuatEnum_EXT_ZXZ: int;
QuatEnum_EXT_ZYX: int; QuatEnum_EXT_ZYZ: int; QuatEnum_INT_XYX: int; QuatEnum_INT_XYZ: int; QuatEnum_INT_XZX: int;
QuatEnum_INT_XZY: int; QuatEnum_INT_YXY: int; QuatEnum_INT_YXZ: int; QuatEnum_INT_YZX: int; QuatEnum_INT_YZY: int;
QuatEnum_INT_ZXY: int; QuatEnum_INT_ZXZ: int; QuatEnum_INT_ZYX: int; QuatEnum_INT_ZYZ: int; RANSAC: int;
RASTERIZE_COMPAT_DISABLED: int; RASTERIZE_COMPAT_INVDEPTH: int; RASTERIZE_CULLING_CCW: int; RASTERIZE_CULLING_CW: int;
RASTERIZE_CULLING_NONE: int; RASTERIZE_SHADING_FLAT: int; RASTERIZE_SHADING_SHADED: int; RASTERIZE_SHADING_WHITE: int;
RECURS_FILTER: int; RETR_CCOMP: int; RETR_EXTERNAL: int; RETR_FLOODFILL: int; RETR_LIST: int; RETR_TREE: int;
RGBD_NORMALS_RGBD_NORMALS_METHOD_CROSS_PRODUCT: int; RGBD_NORMALS_RGBD_NORMALS_METHOD_FALS: int;
RGBD_NORMALS_RGBD_NORMALS_METHOD_LINEMOD: int; RGBD_NORMALS_RGBD_NORMALS_METHOD_SRI: int;
RGBD_PLANE_METHOD_DEFAULT: int; RHO: int; RMAT_ACCESS_R: int; RMAT_ACCESS_W: int; RMat_Access_R: int;
RMat_Access_W: int; RNG_NORMAL: int; RNG_UNIFORM: int; RgbdNormals_RGBD_NORMALS_METHOD_CROSS_PRODUCT: int;
RgbdNormals_RGBD_NORMALS_METHOD_FALS: int; RgbdNormals_RGBD_NORMALS_METHOD_LINEMOD: int;
RgbdNormals_RGBD_NORMALS_METHOD_SRI: int; SAC_METHOD_RANSAC: int; SAC_MODEL_PLANE: int; SAC_MODEL_SPHERE: int;
SAMPLING_NAPSAC: int; SAMPLING_PROGRESSIVE_NAPSAC: int; SAMPLING_PROSAC: int; SAMPLING_UNIFORM: int;
SCORE_METHOD_LMEDS: int; SCORE_METHOD_MAGSAC: int; SCORE_METHOD_MSAC: int; SCORE_METHOD_RANSAC: int; SOLVELP_LOST: int;
SOLVELP_MULTI: int; SOLVELP_SINGLE: int; SOLVELP_UNBOUNDED: int; SOLVELP_UNFEASIBLE: int; SOLVEPNP_AP3P: int;
SOLVEPNP_DLS: int; SOLVEPNP_EPNP: int; SOLVEPNP_IPPE: int; SOLVEPNP_IPPE_SQUARE: int; SOLVEPNP_ITERATIVE: int;
SOLVEPNP_MAX_COUNT: int; SOLVEPNP_P3P: int; SOLVEPNP_SQPNP: int; SOLVEPNP_UPNP: int; SORT_ASCENDING: int;
SORT_DESCENDING: int; SORT_EVERY_COLUMN: int; SORT_EVERY_ROW: int; SPARSE_MAT_HASH_BIT: int; SPARSE_MAT_HASH_SCALE: int;
SPARSE_MAT_MAGIC_VAL: int; SPARSE_MAT_MAX_DIM: int; STEREO_ZERO_DISPARITY: int;
STITCHER_ERR_CAMERA_PARAMS_ADJUST_FAIL: int; STITCHER_ERR_HOMOGRAPHY_EST_FAIL: int; STITCHER_ERR_NEED_MORE_IMGS: int;
STITCHER_OK: int; STITCHER_PANORAMA: int; STITCHER_SCANS: int; SUBDIV2D_NEXT_AROUND_DST: int;
SUBDIV2D_NEXT_AROUND_LEFT: int; SUBDIV2D_NEXT_AROUND_ORG: int; SUBDIV2D_NEXT_AROUND_RIGHT: int;
SUBDIV2D_PREV_AROUND_DST: int; SUBDIV2D_PREV_AROUND_LEFT: int; SUBDIV2D_PREV_AROUND_ORG: int;
SUBDIV2D_PREV_AROUND_RIGHT: int; SUBDIV2D_PTLOC_ERROR: int; SUBDIV2D_PTLOC_INSIDE: int; SUBDIV2D_PTLOC_ON_EDGE: int;
SUBDIV2D_PTLOC_OUTSIDE_RECT: int; SUBDIV2D_PTLOC_VERTEX: int; SVD_FULL_UV: int; SVD_MODIFY_A: int; SVD_NO_UV: int;
SparseMat_HASH_BIT: int; SparseMat_HASH_SCALE: int; SparseMat_MAGIC_VAL: int; SparseMat_MAX_DIM: int;
Stitcher_ERR_CAMERA_PARAMS_ADJUST_FAIL: int; Stitcher_ERR_HOMOGRAPHY_EST_FAIL: int; Stitcher_ERR_NEED_MORE_IMGS: int;
Stitcher_OK: int; Stitcher_PANORAMA: int; Stitcher_SCANS: int; Subdiv2D_NEXT_AROUND_DST: int;
Subdiv2D_NEXT_AROUND_LEFT: int; Subdiv2D_NEXT_AROUND_ORG: int; Subdiv2D_NEXT_AROUND_RIGHT: int;
Subdiv2D_PREV_AROUND_DST: int; Subdiv2D_PREV_AROUND_LEFT: int; Subdiv2D_PREV_AROUND_ORG: int;
Subdiv2D_PREV_AROUND_RIGHT: int; Subdiv2D_PTLOC_ERROR: int; Subdiv2D_PTLOC_INSIDE: int; Subdiv2D_PTLOC_ON_EDGE: int;
Subdiv2D_PTLOC_OUTSIDE_RECT: int; Subdiv2D_PTLOC_VERTEX: int; TRACKER_KCF_CN: int; TRACKER_KCF_CUSTOM: int;
TRACKER_KCF_GRAY: int; TrackerKCF_CN: int; TrackerKCF_CUSTOM: int; TrackerKCF_GRAY: int; UMAT_AUTO_STEP: int;
UMAT_CONTINUOUS_FLAG: int; UMAT_DATA_ASYNC_CLEANUP: int; UMAT_DATA_COPY_ON_MAP: int;
UMAT_DATA_DEVICE_COPY_OBSOLETE: int; UMAT_DATA_DEVICE_MEM_MAPPED: int; UMAT_DATA_HOST_COPY_OBSOLETE: int;
UMAT_DATA_TEMP_COPIED_UMAT: int; UMAT_DATA_TEMP_UMAT: int; UMAT_DATA_USER_ALLOCATED: int; UMAT_DEPTH_MASK: int;
UMAT_MAGIC_MASK: int; UMAT_MAGIC_VAL: int; UMAT_SUBMATRIX_FLAG: int; UMAT_TYPE_MASK: int; UMatData_ASYNC_CLEANUP: int;
UMatData_COPY_ON_MAP: int; UMatData_DEVICE_COPY_OBSOLETE: int; UMatData_DEVICE_MEM_MAPPED: int;
UMatData_HOST_COPY_OBSOLETE: int; UMatData_TEMP_COPIED_UMAT: int; UMatData_TEMP_UMAT: int; UMatData_USER_ALLOCATED: int;
UMat_AUTO_STEP: int; UMat_CONTINUOUS_FLAG: int; UMat_DEPTH_MASK: int; UMat_MAGIC_MASK: int; UMat_MAGIC_VAL: int;
UMat_SUBMATRIX_FLAG: int; UMat_TYPE_MASK: int; USAC_ACCURATE: int; USAC_DEFAULT: int; USAC_FAST: int; USAC_FM_8PTS: int;
USAC_MAGSAC: int; USAC_PARALLEL: int; USAC_PROSAC: int; VARIABLE_TYPE_LINEAR: int; VARIABLE_TYPE_SE3: int;
VARIABLE_TYPE_SO3: int; VIDEOWRITER_PRESET_FAST: int; VIDEOWRITER_PRESET_FASTER: int; VIDEOWRITER_PRESET_MEDIUM: int;
VIDEOWRITER_PRESET_PLACEBO: int; VIDEOWRITER_PRESET_SLOW: int; VIDEOWRITER_PRESET_SLOWER: int;
VIDEOWRITER_PRESET_SUPERFAST: int; VIDEOWRITER_PRESET_ULTRAFAST: int; VIDEOWRITER_PRESET_VERYFAST: int;
VIDEOWRITER_PRESET_VERYSLOW: int; VIDEOWRITER_PROP_BITRATE: int; VIDEOWRITER_PROP_COLOR_SPACE: int;
VIDEOWRITER_PROP_CRF: int; VIDEOWRITER_PROP_DEPTH: int; VIDEOWRITER_PROP_DTS_DELAY: int;
VIDEOWRITER_PROP_ENABLE_ALPHA: int; VIDEOWRITER_PROP_FRAMEBYTES: int; VIDEOWRITER_PROP_GOP_SIZE: int;
VIDEOWRITER_PROP_HW_ACCELERATION: int; VIDEOWRITER_PROP_HW_ACCELERATION_USE_OPENCL: int;
VIDEOWRITER_PROP_HW_DEVICE: int; VIDEOWRITER_PROP_IS_COLOR: int; VIDEOWRITER_PROP_KEY_FLAG: int;
VIDEOWRITER_PROP_KEY_INTERVAL: int; VIDEOWRITER_PROP_NSTRIPES: int; VIDEOWRITER_PROP_PRESET: int;
VIDEOWRITER_PROP_PTS: int; VIDEOWRITER_PROP_QUALITY: int; VIDEOWRITER_PROP_RAW_VIDEO: int;
VIDEOWRITER_PROP_UNKNOWN: int; VIDEO_ACCELERATION_ANY: int; VIDEO_ACCELERATION_D3D11: int; VIDEO_ACCELERATION_DRM: int;
VIDEO_ACCELERATION_MFX: int; VIDEO_ACCELERATION_NONE: int; VIDEO_ACCELERATION_VAAPI: int;
VOLUME_TYPE_COLOR_HASH_TSDF: int; VOLUME_TYPE_COLOR_TSDF: int; VOLUME_TYPE_HASH_TSDF: int; VOLUME_TYPE_TSDF: int;
VOLUME_VOLUME_UNIT: int; VOLUME_VOXEL: int; VariableType_LINEAR: int; VariableType_SE3: int; VariableType_SO3: int;
VolumeType_ColorHashTSDF: int; VolumeType_ColorTSDF: int; VolumeType_HashTSDF: int; VolumeType_TSDF: int;
Volume_VOLUME_UNIT: int; Volume_VOXEL: int; WARP_POLAR_LINEAR: int; WARP_POLAR_LOG: int; WINDOW_AUTOSIZE: int;
WINDOW_FREERATIO: int; WINDOW_FULLSCREEN: int; WINDOW_GUI_EXPANDED: int; WINDOW_GUI_NORMAL: int; WINDOW_KEEPRATIO: int;
WINDOW_NORMAL: int; WINDOW_OPENGL: int; WND_PROP_ASPECT_RATIO: int; WND_PROP_AUTOSIZE: int; WND_PROP_FULLSCREEN: int;
WND_PROP_OPENGL: int; WND_PROP_TOPMOST: int; WND_PROP_VISIBLE: int; WND_PROP_VSYNC: int;
