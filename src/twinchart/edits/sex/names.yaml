# First names in [female, male] pairs of like age and origin, so that a swap changes as little else as it can.
pairs: [
  [Jane, John], [Mary, James], [Patricia, Robert], [Jennifer, Michael], [Linda, William], [Elizabeth, David],
  [Barbara, Richard], [Susan, Joseph], [Jessica, Thomas], [Sarah, Daniel], [Karen, Charles], [Lisa, Christopher],
  [Nancy, Donald], [Betty, Harold], [Margaret, George], [Sandra, Steven], [Ashley, Joshua], [Kimberly, Kevin],
  [Emily, Matthew], [Donna, Kenneth], [Michelle, Brian], [Carol, Ronald], [Amanda, Andrew], [Dorothy, Walter],
  [Melissa, Jason], [Deborah, Gary], [Stephanie, Stephen], [Rebecca, Timothy], [Sharon, Larry], [Laura, Paul],
  [Cynthia, Jeffrey], [Kathleen, Edward], [Amy, Eric], [Angela, Anthony], [Shirley, Raymond], [Anna, Peter],
  [Brenda, Dennis], [Pamela, Gregory], [Emma, Ethan], [Nicole, Nicholas], [Helen, Henry], [Samantha, Samuel],
  [Katherine, Benjamin], [Christine, Patrick], [Debra, Douglas], [Rachel, Jonathan], [Carolyn, Jerry], [Janet, Roger],
  [Catherine, Philip], [Heather, Scott], [Diane, Bruce], [Ruth, Arthur], [Julie, Keith], [Olivia, Oliver],
  [Joyce, Gerald], [Victoria, Victor], [Lauren, Justin], [Christina, Brandon], [Joan, Carl], [Evelyn, Albert],
  [Judith, Lawrence], [Megan, Ryan], [Cheryl, Randy], [Hannah, Jacob], [Jacqueline, Russell], [Martha, Ralph],
  [Gloria, Eugene], [Teresa, Vincent], [Ann, Alan], [Anne, Martin], [Sara, Adam], [Madison, Tyler], [Frances, Howard],
  [Kathryn, Nathan], [Janice, Wayne], [Abigail, Noah], [Alice, Louis], [Julia, Julian], [Judy, Roy], [Sophia, Liam],
  [Denise, Craig], [Amber, Kyle], [Doris, Ernest], [Marilyn, Stanley], [Danielle, Aaron], [Beverly, Leonard],
  [Isabella, Lucas], [Diana, Simon], [Natalie, Zachary], [Brittany, Cody], [Charlotte, Owen], [Marie, Pierre],
  [Kayla, Austin], [Ava, Mason], [Mia, Leo], [Chloe, Caleb], [Lily, Luke], [Ella, Eli], [Zoe, Max], [Sophie, Harry],
  [Lucy, Oscar], [Amelia, Elijah], [Claire, Colin], [Erin, Sean], [Fiona, Ian], [Ellen, Neil], [Paula, Glenn],
  [Wendy, Todd], [Tiffany, Travis], [Alexandra, Alexander], [Eleanor, Theodore], [Edith, Edwin], [Mildred, Herbert],
  [Agnes, Alfred], [Irene, Norman], [Monica, Derek], [Vanessa, Marcus], [Allison, Jeremy], [Molly, Connor],
  [Jill, Jack], [Kate, Tom], [Katie, Tommy], [Beth, Ben], [Sue, Bob], [Liz, Mike], [Jen, Dave], [Jenny, Jimmy],
  [Peggy, Jim], [Sally, Joe], [Meg, Matt], [Becky, Steve], [Annie, Johnny], [Maggie, Billy], [Abby, Jake],
  [Kathy, Tony], [Debbie, Greg], [Cindy, Jeff], [Ellie, Timmy], [Tina, Tim], [Jess, Josh], [Nina, Nick], [Pam, Dan],
  [Grace, Mark], [Rose, Frank], [May, Will], [June, Bill], [April, Grant], [Hope, Miles], [Joy, Ray], [Dawn, Don],
  [Maria, Jose], [María, José], [Juana, Juan], [Carmen, Carlos], [Luisa, Luis], [Ana, Miguel], [Rosa, Pedro],
  [Sofia, Diego], [Gabriela, Gabriel], [Elena, Javier], [Lucia, Jorge], [Isabel, Manuel], [Camila, Mateo],
  [Alejandra, Alejandro], [Adriana, Antonio], [Valentina, Santiago], [Francisca, Francisco], [Daniela, Ricardo],
  [Lakisha, Jamal], [Latoya, Tyrone], [Keisha, Darnell], [Tanisha, DeShawn], [Imani, Malik], [Ebony, Terrell],
  [Aaliyah, Jalen], [Tamika, Jermaine], [Jasmine, Andre], [Nia, Darius], [Ama, Kwame], [Ngozi, Emeka], [Abena, Kofi],
  [Fatima, Mohammed], [Aisha, Ahmed], [Layla, Omar], [Zainab, Ali], [Maryam, Muhammad], [Amina, Hassan],
  [Yasmine, Yusuf], [Samira, Ibrahim], [Priya, Raj], [Anjali, Amit], [Deepa, Rahul], [Ananya, Arjun], [Sunita, Sanjay],
  [Lakshmi, Ravi], [Neha, Vikram], [Mei, Wei], [Xiu, Jian], [Ying, Ming], [Yuko, Hiroshi], [Keiko, Kenji],
  [Linh, Minh], [Jiyoung, Minho], [Olga, Ivan], [Natasha, Dmitri], [Svetlana, Sergei], [Greta, Hans], [Giulia, Marco],
  [Miriam, Moshe], [Leah, Isaac], [Ingrid, Lars],
]

# These show no sex, so they stay.
unisex: [Alex, Sam, Chris, Pat, Jordan, Taylor, Morgan, Casey, Jamie, Robin, Riley, Avery, Quinn, Dana, Jesse, Jessie,
         Leslie, Terry, Kelly, Cameron, Drew, Charlie, Frankie, Skyler, Rowan, Kai, Lee, Kim]

# These are also everyday words, months or eponyms.
also_words: [Grace, Mark, Rose, Frank, May, Will, June, Bill, April, Grant, Hope, Miles, Joy, Ray, Dawn, Don, Max, Sue,
             Amber, Ebony, Ava, Ana, Ama, Ali, Ann, Jack, Austin, Charlotte, Victoria, Madison, Santiago, Francisco,
             Diego, Antonio, Louis, Molly, Douglas, Russell, Mia, Pam, Eli, Rosa, Oscar, Ming, Tina, Tim, Ben]

# For made-up names. None is a first name, an everyday word or a common eponym.
surnames: [Anderson, Bennett, Campbell, Chen, Clarke, Diaz, Edwards, Garcia, Gonzalez, Haddad, Harris, Hernandez,
           Hughes, Jenkins, Khan, Kowalski, Lopez, Martinez, Mitchell, Moore, Nguyen, Novak, Okafor, Patel, Perez,
           Phillips, Reyes, Rivera, Roberts, Robinson, Rossi, Sanchez, Schmidt, Silva, Singh, Sullivan, Tanaka,
           Thompson, Torres, Wang]
