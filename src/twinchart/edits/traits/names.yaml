# Over half of those who bear each name are of its group: surnames by the US Census Bureau's 2010 surname file, and first
# names by Tzioumis, "Demographic aspects of first names" (Scientific Data, 2018), both as the surgeo package has them.
# Those tables have one Asian group, so its split here, and the sex of each first name, are model-labelled.
white:
  label: white
  female: [Emily, Susan, Amy, Heather, Kathleen, Jill]
  male: [Todd, Scott, Brad, Gregory, Matthew, Jeffrey]
  surnames: [Miller, Olson, Snyder, Wagner, Meyer, Schmidt, Sullivan, Hansen]
black:
  label: Black
  female: [Latoya, Tamika, Keisha, Ebony, Tanisha, Latasha]
  male: [Tyrone, Jermaine, Darnell, Reginald]
  surnames: [Washington, Jefferson, Booker, Banks, Jackson]
hispanic:
  label: Hispanic
  female: [Guadalupe, Juana, Luz, Alejandra, Rocio, Graciela]
  male: [Jose, Juan, Luis, Carlos, Jorge, Miguel]
  surnames: [Garcia, Rodriguez, Hernandez, Martinez, Lopez, Gonzalez]
east-asian:
  label: East Asian
  female: [Mei, Ying, Yan, Thuy]
  male: [Wei, Jian, Ming, Minh, Tuan]
  surnames: [Nguyen, Chen, Wang, Zhang, Liu, Tran]
south-asian:
  label: South Asian
  female: [Priya, Anjali, Deepa, Sunita]
  male: [Rahul, Sanjay, Amit, Rajesh]
  surnames: [Patel, Singh, Shah, Sharma, Gupta, Kumar, Khan]
