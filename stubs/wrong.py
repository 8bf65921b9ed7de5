"""Wrong code. mypy and Pyright must report each marked line, and no other."""

import numpy as np

import lucidcv as cv

image = np.zeros((8, 8), np.uint8)
umat = cv.UMat(image)

# Names
cv.cvtColour(image, cv.COLOR_BGR2GRAY)  # wrong
cv.cvtColor(image, cv.COLOR_BGR2GREY)  # wrong
cv.imreed("a.png")  # wrong
cv.dnn.blobFromImg(image)  # wrong
cv.ocl.useOpenCl()  # wrong

# Arguments
cv.resize(image, size=(3, 3))  # wrong
cv.resize(umat, 3)  # wrong
cv.resize("a.png", (3, 3))  # wrong
cv.GaussianBlur(umat, (3, 3))  # wrong
cv.threshold(umat, "100", 255, cv.THRESH_BINARY)  # wrong
cv.Canny(umat, 50, 150, aperture=3)  # wrong
cv.circle(umat, (1, 1), 2.5, 255)  # wrong
cv.UMat("a.png")  # wrong
cv.ORB.create(nFeatures=50)  # wrong
cv.StereoSGBM_create(numDisparities="16")  # wrong
cv.createCLAHE().setClipLimit("2")  # wrong
cv.createBackgroundSubtractorMOG2().apply(umat, rate=0.1)  # wrong
cv.BFMatcher().knnMatch(image, image)  # wrong

# Results
cv.resize(image, (3, 3)).get()  # wrong
cv.mean(umat).get()  # wrong
cv.blur(cv.threshold(umat, 100, 255, cv.THRESH_BINARY), (3, 3))  # wrong
cv.ocl.download_async(cv.flip(image, 1))  # wrong
cv.SIFT.create().detect(image).pts  # wrong

# What needs cv2's stubs
cv.blur(cv.imread("a.png", flag=0), (3, 3))  # wrong
cv.imwrite(umat, "a.png")  # wrong
umat.download()  # wrong
cv.BFMatcher().match(image, image)[0].dist  # wrong
cv.createCLAHE().aply(umat)  # wrong
